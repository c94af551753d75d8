#include "suite/solve/as_written.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/tools/minima.hpp>
#include "solvers/numbers/coordinates.hpp"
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

// Short of any tail.
NamedNumber largest_magnitude(const Solution& solution, const ErrorBounds& errors, int unknown) {
  const std::vector<double> x = check_points(finite_mesh(solution), 8);
  const std::vector<double> values = solution.evaluate(unknown, x);
  const auto peak = static_cast<std::size_t>(
      std::ranges::max_element(values, {}, [](double value) { return std::abs(value); }) -
      values.begin());
  const auto place = [&](double share) {
    return std::lerp(x[peak - (peak > 0 ? 1 : 0)], x[std::min(peak + 1, x.size() - 1)], share);
  };
  const auto [share, least] = boost::math::tools::brent_find_minima(
      [&](double s) { return -std::abs(solution.evaluate(unknown, std::array{place(s)})[0]); }, 0.0,
      1.0, 26);
  return {.name = "max |" + solution.unknowns()[unknown] + "|",
          .value = std::max(-least, std::abs(values[peak])),
          .error = errors.at(unknown, 0, place(share))};
}

}  // namespace

std::vector<double> finite_mesh(const Solution& solution) {
  std::vector<double> mesh = solution.mesh();
  std::erase_if(mesh, [](double x) { return std::isinf(x); });
  return mesh;
}

std::vector<NamedNumber> largest_magnitudes(const Solution& solution, const ErrorBounds& errors) {
  std::vector<NamedNumber> numbers;
  for (int u = 0; u < std::ssize(errors.errors); ++u)
    numbers.push_back(largest_magnitude(solution, errors, u));
  return numbers;
}

Judged as_written(Judged posed, const System& system) {
  for (NamedNumber& number : posed.numbers)
    if (number.vanishes() && posed.verdict.solved)
      number.error += std::abs(std::exchange(number.value, 0));
  if (system.posing.sought.empty()) return posed;
  // An iterate may have no domain.
  const AxisMap map = written_map(system, constants_in(system, posed.solution))
                          .value_or(written_map(system, {}).value_or(AxisMap{}));
  posed.errors = written_errors(system, posed.solution, posed.errors);
  posed.solution = posed.solution.part(system.functions(), map);
  return posed;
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
  const double origin = std::isfinite(axis.left)    ? axis.left
                        : std::isfinite(axis.right) ? axis.right
                                                    : 0;
  if (std::isinf(axis.left)) axis.left = origin - reach_of(solution, x, origin, mesh.front());
  if (std::isinf(axis.right)) axis.right = origin + reach_of(solution, x, origin, mesh.back());
  return axis;
}

}  // namespace emden
