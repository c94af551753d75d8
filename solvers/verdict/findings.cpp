#include "solvers/verdict/findings.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/defect_checks.hpp"
#include "solvers/collocation/distance.hpp"
#include "solvers/verdict/uniqueness.hpp"

namespace emden {
namespace {

// Whether some unknown is still growing where the pieces end, and has far outgrown its past.
bool blows_up(const SquareProblem& square, const Attempt& attempt) {
  if (!square.origin || attempt.where == *square.origin) return false;
  const auto size = [&](int u, double share) {
    const double x = share == 0 ? attempt.where : std::lerp(attempt.where, *square.origin, share);
    return std::abs(attempt.solution.evaluate(u, {&x, 1})[0]);
  };
  for (int u = 0; u < std::ssize(attempt.solution.pieces); ++u)
    if (size(u, 0) > 1.1 * size(u, 1e-8) || size(u, 0) > 1e200) return true;
  return false;
}

}  // namespace

Finding out_of_work(const WorkBudget& budget) {
  return {budget.out_of_evaluations ? Status::out_of_evaluations : Status::out_of_work};
}

Finding explain_failure(const SquareProblem& square, const Attempt& attempt) {
  const System& system = square.system;
  if (square.budget.out_of_evaluations) return {Status::out_of_evaluations};
  if (attempt.outcome == Outcome::exhausted)
    return {Status::out_of_work, square.origin ? attempt.where : std::nan("")};
  if (attempt.outcome == Outcome::stalled) {
    if (blows_up(square, attempt)) return {Status::blow_up, attempt.where};
    const bool at_condition = std::ranges::any_of(square.probes, [&](const auto& probe) {
      return std::abs(probe.x - attempt.where) < 1e-9 * system.axis().length();
    });
    return {at_condition ? Status::singular_at_condition : Status::cannot_continue, attempt.where};
  }
  if (system.structure.advanced) return {Status::no_analytic_solution};
  if (attempt.outcome == Outcome::singular || system.structure.linear)
    return {Status::singular_system};
  return {Status::not_converged};
}

std::optional<Finding> find_objection(const SquareProblem& square, const Basis& basis,
                                      const Accuracy& accuracy, const Piecewise& solution,
                                      double tolerance) {
  const Structure& structure = square.system.structure;
  const double slack = std::clamp(tolerance, 1e-10, 1e-6);
  if (const auto x = negative_radicand(square, solution, slack))
    return Finding{Status::negative_radicand, *x};
  if (const auto x = stray_argument(square, solution, slack))
    return Finding{Status::argument_outside_domain, *x};
  if (const auto x = branching_point(square, solution)) return Finding{Status::branches_off, *x};
  if (!square.origin && !structure.advanced && is_in_a_family(square, basis, accuracy, solution))
    return Finding{Status::family};
  if (const auto index = broken_condition(square, solution, slack))
    return Finding{.status = Status::contradictory_conditions, .condition = *index};
  if (!square.origin && !structure.linear && is_zero(solution)) return Finding{Status::trivial};
  return std::nullopt;
}

Finding weigh_error(double estimate, double tolerance, int other_solutions) {
  return {.status = estimate <= tolerance ? Status::solved : Status::inaccurate,
          .estimated_error = estimate,
          .tolerance = tolerance,
          .other_solutions = other_solutions};
}

}  // namespace emden
