#include "solvers/branches/continued.hpp"

#include "solvers/branches/branch.hpp"
#include "solvers/branches/prediction.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/free_end.hpp"
#include "solvers/numbers/numbers.hpp"

namespace emden {
namespace {

// Of the solution's size. Two folds that lie closer than this may be passed unseen.
constexpr double small_move = 0.03;

// Earlier answers predict the next only if they lead up to it, in steps of about its size.
Neighbour predicted_by(std::span<const SolvedSystem> earlier, int parameter, double value) {
  std::vector<const CheckedSolution*> answers;
  std::vector<double> values;
  for (auto one = earlier.rbegin(); one != earlier.rend() && answers.size() < 3; ++one) {
    const double own = one->system->parameters[parameter].value;
    if (!values.empty()) {
      const double ratio = (value - values.back()) / (values.front() - own);
      if (!(ratio > 0 && ratio < 2.5)) break;
    }
    answers.insert(answers.begin(), one->answer);
    values.insert(values.begin(), own);
  }
  return extrapolated(answers, values, value);
}

}  // namespace

CheckedSolution continued(const System& whole, int parameter, std::span<const SolvedSystem> earlier,
                          double tolerance, WorkBudget& budget) {
  const double value = whole.parameters[parameter].value;
  const auto solve_from = [&](const Neighbour& neighbour) {
    return std::move(solve_for_numbers(whole, tolerance, budget, false, &neighbour)[0]);
  };
  const Neighbour neighbour = predicted_by(earlier, parameter, value);
  const auto [last, start] = earlier.back();
  CheckedSolution found = solve_from(neighbour);
  if (whole.structure.linear || is_marched(whole, budget) || ends_at_an_event(whole, budget) ||
      last->parameters[parameter].value == value)
    return found;
  // Newton's method may go straight to another branch too. So an answer must lie where it was
  // predicted, or hardly have moved.
  if (!found.errors.empty()) {
    const double moved = miss_of({{{&start->answer}}}, whole, found);
    if (moved < small_move || (moved < 0.5 && miss_of(neighbour, whole, found) < moved / 8))
      return found;
    found = {std::move(found.answer), {}};
  }

  try {
    const Branch branch =
        follow_branch(*last, *start, {parameter, value, 1, 0.4}, std::max(tolerance, 1e-6), budget);
    const Branch::Point& end = branch.points.back();
    if (branch.end == BranchEnd::interval) {
      const CheckedSolution near = carried_over(end.answer, branch.system, whole);
      return solve_from({.terms = {{&near.answer}}, .cuts = near.cuts});
    }
    found.finding = branch.finding;
    if (branch.end != BranchEnd::lost) {
      found.finding = {.status = end.is_fold ? Status::turns_back : Status::branch_lost,
                       .names = branch.finding.names,
                       .parameter = end.parameter(branch.system).value};
    }
    return found;
  } catch (const InputError&) {
    // The parameter cannot be made an unknown. Damped steps still seldom change the branch.
    return solve_from({.terms = {{&start->answer}}, .cuts = start->cuts});
  }
}

}  // namespace emden
