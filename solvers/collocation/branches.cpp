#include "solvers/collocation/branches.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/defect_checks.hpp"
#include "solvers/collocation/distance.hpp"

namespace emden {
namespace {

// Distance from the initial guess plus total variation, summed over the unknowns.
double branch_score(const Piecewise& solution, const Piecewise& initial) {
  const std::vector<double> x = check_points(solution, initial, 24);
  double sum = 0;
  for (int u = 0; u < std::ssize(solution.pieces); ++u) {
    const std::vector<double> values = solution.evaluate(u, x);
    const std::vector<double> base = initial.evaluate(u, x);
    double farthest = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      farthest = std::max(farthest, std::abs(values[i] - base[i]));
      if (i > 0) sum += std::abs(values[i] - values[i - 1]);
    }
    sum += farthest;
  }
  return sum;
}

}  // namespace

std::optional<std::size_t> Branches::add(const Attempt& attempt) {
  if (!attempt.resolved() || negative_radicand(square_, attempt.solution, 1e-4) ||
      broken_condition(square_, attempt.solution, 1e-4))
    return std::nullopt;
  const auto same = std::ranges::find_if(found_, [&](const Piecewise& other) {
    return distance(attempt.solution, other) < 1e-3 ||
           (is_zero(attempt.solution) && is_zero(other));
  });
  const std::size_t index = same - found_.begin();
  if (index == found_.size()) found_.push_back(attempt.solution);
  return index;
}

bool Branches::has_nontrivial() const { return !std::ranges::all_of(found_, is_zero); }

const Piecewise& Branches::preferred(std::optional<std::size_t> agreed,
                                     const Piecewise& initial) const {
  if (found_.size() == 2 && is_zero(found_[0])) return found_[1];
  if (agreed) return found_[*agreed];
  return *std::ranges::min_element(
      found_, {}, [&](const Piecewise& solution) { return branch_score(solution, initial); });
}

}  // namespace emden
