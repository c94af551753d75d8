#include "solvers/numbers/numbers.hpp"

#include <algorithm>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/far_field.hpp"
#include "solvers/numbers/measure.hpp"

namespace emden {
namespace {

constexpr double finest_solving = 1e-13;

CheckedSolution tightened_for_numbers(const System& system, CheckedSolution found, Demand demand,
                                      WorkBudget& budget) {
  const auto weighed = [&](const CheckedSolution& one) {
    Finding finding = one.finding;
    weigh_numbers(finding, one.numbers, demand.tolerance);
    return finding;
  };
  const int others = found.finding.other_solutions;
  bool has_gained = true;
  for (int round = 0; round < tuning::max_repeats && !found.errors.empty(); ++round) {
    const Finding now = weighed(found);
    if (now.status != Status::inaccurate || !has_gained) break;
    const double reached = std::min(demand.solving, found.finding.estimated_error);
    demand.solving =
        std::max(std::min(finest_solving, demand.solving),
                 reached * std::max(1e-4, 0.1 * demand.tolerance / now.estimated_error));
    const Neighbour itself{
        .terms = {{&found.answer}}, .cuts = found.cuts, .holds_small_parts = round % 2 == 0};
    CheckedSolution next = std::move(
        solve_once(system, {demand.tolerance, demand.solving, false, &itself}, budget)[0]);
    if (next.errors.empty()) continue;
    const double estimate = weighed(next).estimated_error;
    has_gained = estimate < now.estimated_error / 2 || demand.solving > finest_solving;
    if (estimate < now.estimated_error) found = std::move(next);
  }
  if (!found.errors.empty()) found.finding = weighed(found);
  found.finding.tolerance = demand.tolerance;
  found.finding.other_solutions = others;
  return found;
}

}  // namespace

double solving_tolerance(const System& system, double tolerance) {
  const Statement& statement = *system.statement;
  if (!statement.is_open() && statement.outputs.empty() && system.posing.sought.empty())
    return tolerance;
  return std::max(tolerance * tuning::negligible, std::min(tolerance, finest_solving));
}

std::vector<CheckedSolution> solve_once(const System& system, const Demand& demand,
                                        WorkBudget& budget) {
  return system.statement->is_unbounded() ? solve_unbounded(system, demand, budget)
                                          : solve_bounded(system, demand, budget);
}

std::vector<CheckedSolution> solve_for_numbers(const System& system, double tolerance,
                                               WorkBudget& budget, bool lists,
                                               const Neighbour* neighbour) {
  const Demand demand{tolerance, solving_tolerance(system, tolerance), lists, neighbour};
  std::vector<CheckedSolution> found = solve_once(system, demand, budget);
  for (CheckedSolution& one : found)
    if (!one.numbers.empty() || demand.solving < tolerance)
      one = tightened_for_numbers(system, std::move(one), demand, budget);
  return found;
}

}  // namespace emden
