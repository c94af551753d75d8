#include "solvers/collocation/search.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/branches.hpp"
#include "solvers/collocation/continuation.hpp"
#include "solvers/collocation/initial_guess.hpp"
#include "solvers/collocation/march.hpp"
#include "solvers/collocation/refine.hpp"

namespace emden {
namespace {

// Whether an initial-value problem that has got going may have other solutions.
bool has_other_roots(const SquareProblem& square) {
  return square.implicit || std::ranges::any_of(square.conditions, [&](const Formula& condition) {
           return !condition.is_linear(square.system.graph);
         });
}

Attempt search_branches(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy) {
  if (const auto guess = given_guess(square)) return solve_from(square, basis, accuracy, *guess);
  const Piecewise initial = initial_guess(square);
  const Structure& structure = square.system.structure;
  if (structure.linear) return solve_from(square, basis, accuracy, initial);

  Accuracy rough = accuracy;
  if (!square.origin) rough.tolerance = std::max(accuracy.tolerance, 1e-6);
  WorkBudget& budget = square.budget;
  const double before = budget.work;
  Attempt first = budget.with_share(budget.max_work / (square.origin ? 1 : 4),
                                    [&] { return solve_from(square, basis, rough, initial); });
  const bool got_going = !first.solution.pieces[0].empty() && !has_other_roots(square);
  if (square.origin && (got_going || first.outcome == Outcome::acausal)) return first;
  const double first_cost = budget.work - before;
  Branches branches(square);
  const std::optional<std::size_t> direct = branches.add(first);
  std::optional<std::size_t> agreed;
  if (!square.origin && !structure.has_integral && !structure.moving) {
    const double work =
        direct ? std::clamp(8 * first_cost, 3e7, budget.max_work / 20) : budget.max_work / 4;
    if (branches.add(budget.with_share(
            work, [&] { return lengthen(square, basis, rough, initial); })) == direct)
      agreed = direct;
  }
  int tried = 0;
  for (const Piecewise& guess : other_guesses(square, initial)) {
    if (branches.has_nontrivial() && ++tried > 4) break;
    const double work = !branches.has_nontrivial()
                            ? budget.max_work / 16
                            : std::clamp(2 * first_cost, 1e7, budget.max_work / 50);
    Attempt other =
        budget.with_share(work, [&] { return solve_from(square, basis, rough, guess); });
    branches.add(other);
    if (first.solution.pieces[0].empty()) first = std::move(other);
  }
  if (branches.count() == 0) return first;
  Attempt polished = solve_from(square, basis, accuracy, branches.preferred(agreed, initial));
  polished.other_solutions = branches.count() - 1;
  return polished;
}

}  // namespace

Attempt search(SquareProblem& square, const Basis& basis, const Accuracy& accuracy) {
  Attempt attempt = search_branches(square, basis, accuracy);
  // Without a history, a state-dependent argument that defeats marching may be looking ahead.
  const bool suspect =
      !attempt.resolved() && square.system.structure.moving && square.system.history[0].empty();
  if (!square.origin || !(suspect || attempt.outcome == Outcome::acausal)) return attempt;
  square.origin.reset();
  return search_branches(square, basis, accuracy);
}

Attempt solve_from(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
                   const Piecewise& start) {
  return square.origin ? march(square, basis, accuracy, start)
                       : refine(square, basis, accuracy, start);
}

}  // namespace emden
