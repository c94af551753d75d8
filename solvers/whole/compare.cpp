#include "solvers/whole/compare.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "suite/model/solution_trial.hpp"

namespace emden {
namespace {

double largest_of(std::span<const double> values) {
  double largest = 0;
  for (const double value : values)
    largest = std::isnan(value) ? HUGE_VAL : std::max(largest, std::abs(value));
  return largest;
}

}  // namespace

std::vector<double> check_points(const Solution& one, const Solution& other, int count) {
  std::vector<double> mesh;
  std::ranges::set_union(mesh_of(one), mesh_of(other), std::back_inserter(mesh));
  std::vector<double> shares;
  for (int i = 1; i < count; ++i)
    shares.push_back(std::pow(std::sin(std::numbers::pi / 2 * i / count), 2));
  std::vector<double> x{mesh[0]};
  for (std::size_t p = 0; p + 1 < mesh.size(); ++p) {
    for (const double share : shares) x.push_back(mesh[p] + share * (mesh[p + 1] - mesh[p]));
    x.push_back(mesh[p + 1]);
  }
  return x;
}

std::vector<double> magnitudes(const Solution& solution) {
  const std::vector<double> x = check_points(solution, solution, 16);
  std::vector<double> sizes;
  sizes.reserve(solution.pieces.size());
  for (int u = 0; u < std::ssize(solution.pieces); ++u)
    sizes.push_back(largest_of(solution.evaluate(u, x)));
  return sizes;
}

bool is_zero(const Solution& solution) { return std::ranges::max(magnitudes(solution)) < 1e-100; }

Yardstick::Yardstick(const Solution& reference, std::vector<double> points)
    : x_(std::move(points)) {
  for (int u = 0; u < std::ssize(reference.pieces); ++u)
    sizes_.push_back(largest_of(values_.emplace_back(reference.evaluate(u, x_))));
}

double Yardstick::distance(const Solution& solution) const {
  double worst = 0;
  for (int u = 0; u < std::ssize(values_); ++u) {
    std::vector<double> gaps = solution.evaluate(u, x_);
    std::ranges::transform(gaps, values_[u], gaps.begin(), std::minus());
    const double gap = largest_of(gaps);
    if (!std::isfinite(gap)) return HUGE_VAL;
    if (gap > 0) worst = std::max(worst, gap / sizes_[u]);
  }
  return worst;
}

double distance(const Solution& solution, const Solution& reference) {
  return Yardstick(reference,
                   check_points(solution, reference, solution.pieces[0].size() > 20 ? 24 : 48))
      .distance(solution);
}

}  // namespace emden
