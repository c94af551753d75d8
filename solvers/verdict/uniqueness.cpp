#include "solvers/verdict/uniqueness.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "solvers/collocation/defect_checks.hpp"
#include "solvers/collocation/distance.hpp"
#include "solvers/collocation/disturbance.hpp"
#include "solvers/collocation/refine.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {
namespace {

// Roots of the indicial polynomial that lie this near a whole power count as that power.
constexpr double root_margin = 0.02;

// The linearised equations at a small distance from `centre`, applied to powers of that distance.
// Their determinant is the indicial polynomial of Frobenius's method.
class Indicial {
 public:
  Indicial(const SquareProblem& square, const Piecewise& solution, double centre, double side)
      : orders_(square.system.structure.orders) {
    const System& system = square.system;
    const double x =
        centre + side * std::max(1e-13 * system.axis().length(), 1e-10 * std::abs(centre));
    const double step = x - centre;
    // Memory terms see the power all the way down to the centre.
    Quadrature quadrature{{}, 6};
    for (int k = system.structure.nested_integrals ? 2 : 20; k > 0 && centre == system.axis().left;
         --k)
      quadrature.breaks.push_back(centre + step * std::pow(4, -k));
    Collocation collocation(system, {system.relaxed}, {&x, 1}, quadrature);
    PiecewiseTrial trial(solution);
    std::vector<double> residuals(collocation.residual_count());
    collocation.evaluate(trial, residuals);
    for (const Sensitivity& term : collocation.linearise()) {
      const int unknown = term.site->unknown;
      for (std::size_t i = 0; i < term.slopes.size; ++i) {
        const double ratio =
            term.points[i] < 0 ? 0 : (term.site->x.data[term.points[i]] - centre) / step;
        if (ratio > 0 && ratio < 1e3)
          terms_.push_back({term.first_row, unknown, term.order, ratio,
                            term.slopes.data[i] * std::pow(step, orders_[unknown] - term.order)});
      }
    }
  }

  // Each unknown's power is `excess` above the highest derivative that a condition usually takes.
  [[nodiscard]] bool is_positive(double excess) const {
    const auto n = std::ssize(orders_);
    matrix_.setZero(n, n);
    for (const Term& term : terms_) {
      const double power = excess + std::max(orders_[term.unknown] - 1.0, -2 * root_margin);
      double value =
          term.ratio == 1 ? term.slope : term.slope * std::pow(term.ratio, power - term.order);
      for (int k = 0; k < term.order; ++k) value *= power - k;
      matrix_(term.row, term.unknown) += value;
    }
    bool positive = true;
    for (Eigen::Index k = 0; k < n; ++k) {
      Eigen::Index pivot = 0;
      matrix_.col(k).tail(n - k).cwiseAbs().maxCoeff(&pivot);
      if (pivot != 0) matrix_.row(k).swap(matrix_.row(k + pivot));
      positive ^= (pivot != 0) != (matrix_(k, k) < 0);
      for (Eigen::Index i = k + 1; i < n; ++i)
        matrix_.row(i) -= matrix_(i, k) / matrix_(k, k) * matrix_.row(k);
    }
    return positive;
  }

  [[nodiscard]] bool is_finite() const {
    return std::ranges::all_of(terms_, [](const Term& term) { return std::isfinite(term.slope); });
  }

  [[nodiscard]] int roots_above(double excess) const {
    int count = 0;
    for (bool positive = is_positive(excess); excess < 300;) {
      excess += 0.11 + std::abs(excess) / 8;
      const bool before = std::exchange(positive, is_positive(excess));
      count += static_cast<int>(before != positive);
    }
    return count;
  }

 private:
  struct Term {
    int row, unknown, order;
    double ratio, slope;
  };
  const std::vector<int>& orders_;
  std::vector<Term> terms_;
  mutable RowMatrix matrix_;
};

bool branches(const SquareProblem& square, const Piecewise& solution, double centre, double side) {
  const Indicial indicial(square, solution, centre, side);
  // An infinite slope, as that of sqrt(y) along y = 0, breaks the Lipschitz condition.
  if (square.origin) return !indicial.is_finite() || indicial.roots_above(root_margin) > 0;
  if (!indicial.is_finite()) return false;

  // At an end of a boundary value problem, count the modes that its conditions do not see.
  std::set<int> conditioned;
  for (const auto& probe : square.probes)
    if (probe.x == centre) conditioned.insert(probe.order);
  const int order = square.system.structure.orders[0];
  if (conditioned.empty() || *conditioned.rbegin() >= order) return false;
  int unseen = indicial.roots_above(*conditioned.rbegin() - (order - 1) + root_margin);
  for (int k = 0; k < *conditioned.rbegin(); ++k) {
    const double excess = k - (order - 1);
    unseen += static_cast<int>(!conditioned.contains(k) &&
                               indicial.is_positive(excess - root_margin) !=
                                   indicial.is_positive(excess + root_margin));
  }
  return unseen > order - std::ssize(conditioned);
}

}  // namespace

std::optional<double> branching_point(const SquareProblem& square, const Piecewise& solution) {
  const System& system = square.system;
  if (system.structure.advanced) return std::nullopt;
  if (!square.origin && (system.unknowns.size() > 1 || system.structure.has_integral))
    return std::nullopt;
  const double first = square.origin.value_or(system.axis().left);
  const double last = square.origin.value_or(system.axis().right);
  if (first < system.axis().right && branches(square, solution, first, 1)) return first;
  if (last > system.axis().left && branches(square, solution, last, -1)) return last;
  if (!square.origin || system.structure.has_integral) return std::nullopt;
  if (const auto x = resting_point(square, solution)) return x;
  for (const double x : likely_centres(system)) {
    const double side = x > first ? 1 : -1;
    if (x != first && x > system.axis().left && x < system.axis().right &&
        Indicial(square, solution, x, side).roots_above(root_margin) > 0)
      return x;
  }
  return std::nullopt;
}

bool is_in_a_family(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
                    const Piecewise& solution) {
  std::vector<double> sizes = magnitudes(solution);
  const double largest = std::ranges::max(sizes);
  for (double& size : sizes) size = largest < 1e-100 ? 1 : size > 1e-100 ? size : largest;
  const std::vector<double> terms = typical_terms(square, solution, sizes);
  SquareProblem disturbed = square;
  // The larger change shows most problems to be well posed, and is large enough for the mesh to
  // follow any mode that it excites. The smaller one clears those that are only sensitive.
  for (const double change : {1e-6, 1e-11}) {
    std::vector<double> pushes = terms;
    for (double& push : pushes) push *= change;
    disturbed.disturbance = pushes;
    add_breaks(square.system, bump_breaks(square.system), disturbed.breaks);
    Accuracy fine = accuracy;
    fine.tolerance = std::max(change * 1e-4, 1e-14);
    const Attempt moved = refine(disturbed, basis, fine, solution);
    if (square.budget.out_of_evaluations) throw BudgetSpent();
    if (!moved.resolved()) continue;
    const std::vector<double> x = check_points(moved.solution, solution, 12);
    double response = 0;
    for (int u = 0; u < std::ssize(sizes); ++u) {
      const std::vector<double> before = solution.evaluate(u, x);
      const std::vector<double> after = moved.solution.evaluate(u, x);

      for (std::size_t i = 0; i < x.size(); ++i)
        response = std::max(response, std::abs(after[i] - before[i]) / sizes[u]);
    }
    if (response < 1e-2) return false;
    add_breaks(disturbed.system, mesh_of(moved.solution), disturbed.breaks);
  }
  return true;
}

}  // namespace emden
