#include "suite/solve/solution_view.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/tools/minima.hpp>
#include "solvers/verdict/defect_checks.hpp"

namespace emden {
namespace {

double rounded_up(double length) {
  const double unit = std::pow(10, std::floor(std::log10(length)));
  for (const double multiple : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
    if (multiple * unit >= length) return multiple * unit;
  return 10 * unit;
}

// How far out the solution last differs from its tail. `x` are finite points from `origin` to the
// cut.
double reach_of(const Solution& solution, std::span<const double> x, double origin, double cut) {
  const double beyond = cut + (cut - origin) / 1024;
  double reach = 0;
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u) {
    std::array<double, 3> tail{};
    for (int order = 0; order < 3; ++order)
      tail.at(order) = solution.evaluate(u, {&beyond, 1}, order)[0];
    std::vector<double> gaps = solution.evaluate(u, x);
    double largest = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double step = x[i] - beyond;
      gaps[i] = std::abs(gaps[i] - tail[0] - step * (tail[1] + step * tail[2] / 2));
      largest = std::fmax(largest, gaps[i]);
    }
    for (std::size_t i = 0; i < x.size(); ++i)
      if (gaps[i] > largest / 100)
        reach = std::max(reach, (x[i] - origin) * std::copysign(1, cut - origin));
  }
  return rounded_up(reach > 0 ? 1.3 * reach : std::abs(cut - origin));
}

NamedNumber largest_magnitude(const Solution& solution, const ErrorBounds& errors, int unknown) {
  const std::vector<double> mesh = finite_mesh(solution);
  int order = 0;
  for (const double beyond : {2 * mesh.front() - mesh.back(), 2 * mesh.back() - mesh.front()})
    for (const int degree : {1, 2})
      if (solution.domain().axes[0].contains(beyond) &&
          solution.evaluate(unknown, {&beyond, 1}, degree)[0] != 0)
        order = std::max(order, degree + 1);
  const auto size_at = [&](double x) {
    return std::abs(solution.evaluate(unknown, {&x, 1}, order)[0]);
  };
  const std::vector<double> x = check_points(mesh, 12);
  std::vector<double> sizes = solution.evaluate(unknown, x, order);
  for (double& size : sizes) size = std::abs(size);
  const double sampled = std::ranges::max(sizes);
  NamedNumber largest{"max |" + solution.unknowns()[unknown] + std::string(order, '\'') + "|"};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::size_t low = i - (i > 0 ? 1 : 0);
    const std::size_t high = std::min(i + 1, x.size() - 1);
    // Only what rises enough over its neighbours can beat the largest sample.
    if (sizes[i] < std::max(sizes[low], sizes[high]) ||
        2 * sizes[i] - std::min(sizes[low], sizes[high]) < sampled)
      continue;
    const double least =
        boost::math::tools::brent_find_minima(
            [&](double share) { return -size_at(std::lerp(x[low], x[high], share)); }, 0.0, 1.0, 26)
            .second;
    largest.value = std::max({largest.value, -least, sizes[i]});
    largest.error = std::max(largest.error, errors.at(unknown, order, x[i]));
  }
  return largest;
}

}  // namespace

std::vector<double> finite_mesh(const Solution& solution) {
  std::vector<double> mesh = solution.mesh();
  std::erase_if(mesh, [](double x) { return std::isinf(x); });
  return mesh;
}

std::vector<NamedNumber> largest_magnitudes(const Solution& solution, const ErrorBounds& errors) {
  std::vector<NamedNumber> numbers;
  numbers.reserve(errors.errors.size());
  for (int u = 0; u < std::ssize(errors.errors); ++u)
    numbers.push_back(largest_magnitude(solution, errors, u));
  return numbers;
}

std::vector<double> values_within(const Solution& solution, int unknown, std::span<const double> x,
                                  int order) {
  const Axis axis = solution.domain().axes.front();
  std::vector<double> inside(x.begin(), x.end());
  for (double& point : inside)
    point = axis.contains(point) ? point : std::clamp(point, axis.left, axis.right);
  std::vector<double> values = solution.evaluate(unknown, inside, order);
  for (std::size_t i = 0; i < x.size(); ++i)
    values[i] = inside[i] == x[i] ? values[i] : std::nan("");
  return values;
}

Axis near_field(const Solution& solution) {
  Axis axis = solution.domain().axes.front();
  if (axis.is_bounded()) return axis;
  const std::vector<double> mesh = finite_mesh(solution);
  const std::vector<double> x = check_points(mesh, 8);
  const double origin = axis.origin();
  if (std::isinf(axis.left)) axis.left = origin - reach_of(solution, x, origin, mesh.front());
  if (std::isinf(axis.right)) axis.right = origin + reach_of(solution, x, origin, mesh.back());
  return axis;
}

}  // namespace emden
