#include "solvers/numbers/bounded.hpp"

#include <algorithm>
#include <numeric>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/free_end.hpp"
#include "solvers/numbers/gaps.hpp"
#include "solvers/numbers/measure.hpp"

namespace emden {
namespace {

// Newton's method knows nothing of which end is which.
std::vector<CheckedSolution> solve_posed(const System& system, double tolerance, WorkBudget& budget,
                                         bool lists, const Neighbour* neighbour) {
  std::vector<CheckedSolution> found = solve_and_check(system, tolerance, budget, lists, neighbour);
  const auto is_reversed = [&](const CheckedSolution& one) {
    return !one.errors.empty() && !written_map(system, constants_in(system, one.answer));
  };
  if (std::ranges::all_of(found, is_reversed))
    return {{std::move(found[0].answer), {Status::not_converged}}};
  const auto dropped = static_cast<int>(std::erase_if(found, is_reversed));
  for (CheckedSolution& one : found) {
    one.finding.other_solutions -= dropped;
    const std::optional<AxisMap> map = written_map(system, constants_in(system, one.answer));
    one.finding.where = map ? (*map)(one.finding.where) : std::nan("");
  }
  return found;
}

// As in shooting: first with the constants held at their first values, and as many conditions left
// out, from the last on.
std::optional<CheckedSolution> solve_from_first_values(const System& system, double tolerance,
                                                       WorkBudget& budget) {
  const auto sought = std::ssize(system.posing.sought);
  const auto conditions = std::ssize(system.statement->conditions);
  for (auto first = conditions - sought;
       first >= std::max<std::ptrdiff_t>(0, conditions - sought - 2); --first) {
    Posing posing{
        .cuts = system.posing.cuts, .left_out = std::vector<int>(sought), .has_outputs = false};
    std::iota(posing.left_out.begin(), posing.left_out.end(), static_cast<int>(first));
    std::optional<System> posed;
    try {
      posed = reposed(system, std::move(posing));
    } catch (const InputError&) {
      continue;  // a condition that is kept holds nothing but the constants
    }
    const System& held = *posed;

    CheckedSolution found = budget.with_share(tuning::unlikely_share / 8 * budget.max_work, [&] {
      CheckedSolution rough = std::move(solve_and_check(held, tuning::coarse, budget)[0]);
      if (rough.errors.empty()) return rough;
      rough = carried_over(std::move(rough), held, system);
      const Neighbour start{{{&rough.answer}}};
      return std::move(solve_posed(system, tolerance, budget, false, &start)[0]);
    });
    if (!found.errors.empty()) return found;
  }
  return std::nullopt;
}

std::vector<CheckedSolution> solve_for_constants(const System& system, const Demand& demand,
                                                 WorkBudget& budget) {
  if (std::optional<CheckedSolution> found =
          solve_to_first_event(system, demand.solving, budget, demand.neighbour))
    return {std::move(*found)};
  const auto search = [&] {
    return solve_posed(system, demand.solving, budget, demand.lists, demand.neighbour);
  };
  if (demand.neighbour != nullptr || demand.lists) return search();
  require_unfrozen(system);
  const bool has_guess = system.statement->has_guess();
  std::vector<CheckedSolution> searched;
  if (has_guess) searched = budget.with_share(tuning::likely_share * budget.max_work, search);
  if (has_guess && !searched[0].errors.empty()) return searched;
  if (std::optional<CheckedSolution> found =
          solve_from_first_values(system, demand.solving, budget))
    return {std::move(*found)};
  return has_guess ? searched : search();
}

}  // namespace

std::vector<CheckedSolution> solve_bounded(const System& system, const Demand& demand,
                                           WorkBudget& budget) {
  std::vector<CheckedSolution> found =
      system.posing.sought.empty()
          ? solve_and_check(system, demand.solving, budget, demand.lists, demand.neighbour)
          : solve_for_constants(system, demand, budget);
  for (CheckedSolution& one : found) {
    one.numbers = numbers_of(system, one);
    // The solver takes a constant near 0 for an unknown without digits. It is weighed as a number.
    const auto is_to_blame = [&](const NamedNumber& constant) {
      return std::abs(constant.value) + constant.error < constant.reach / 10 &&
             2 * constant.error >= one.finding.estimated_error * std::abs(constant.value);
    };
    if (one.finding.status == Status::inaccurate && !one.errors.empty() &&
        std::ranges::any_of(std::span(one.numbers).first(system.posing.sought.size()), is_to_blame))
      one.finding.estimated_error = largest_share(one.errors, one, system.functions());
  }
  return found;
}

}  // namespace emden
