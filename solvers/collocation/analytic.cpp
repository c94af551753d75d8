#include "solvers/collocation/analytic.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/distance.hpp"
#include "solvers/collocation/initial_guess.hpp"
#include "solvers/collocation/refine.hpp"

namespace emden {
namespace {

Piecewise first_guess(const SquareProblem& square) {
  std::optional<Piecewise> guess = given_guess(square);
  return guess ? *std::move(guess) : initial_guess(square);
}

constexpr Accuracy to_rounding{1e-13, false, 24, 2};

}  // namespace

Attempt analytic_series(const SquareProblem& square) {
  Attempt best;
  best.unresolved = HUGE_VAL;
  Attempt last{Outcome::diverged, first_guess(square)};
  double last_gap = HUGE_VAL;
  for (int points = 5; points <= 50 && best.unresolved > 1e-13; points += 3) {
    Attempt next =
        solve_one_piece(square, Basis(square.system, points), to_rounding, last.solution);
    if (!next.resolved()) {
      if (best.solution.pieces.empty() || next.outcome == Outcome::exhausted)
        best.outcome = next.outcome;
      continue;
    }
    // Three series must agree, since two can do so by chance.
    const double gap = last.resolved() ? distance(last.solution, next.solution) : HUGE_VAL;
    last.unresolved = std::max(gap, last_gap / 100);
    if (last.unresolved < best.unresolved) best = last;
    if (best.unresolved < 1e-8 && gap > 100 * best.unresolved) break;
    last = std::move(next);
    last_gap = gap;
  }
  return best;
}

Attempt analytic_network(const SquareProblem& square, Seed seed, const Piecewise& check,
                         double tolerance) {
  const SampledSolution sampled_check = sampled_at(check, check_points(check, check, 64));
  Attempt best;
  double least = HUGE_VAL;
  Piecewise start = first_guess(square);
  for (int round = 0; round < 3 && least > tolerance / 3; ++round) {
    for (const int neurons : {14, 16, 18, 20, 22, 24, 28, 32}) {
      Attempt next = solve_one_piece(square, Basis(square.system, neurons, seed.derive(round)),
                                     to_rounding, start);
      if (next.outcome == Outcome::exhausted) return best.resolved() ? best : next;
      const double gap = next.resolved() ? sampled_check.errors(next.solution).relative : HUGE_VAL;
      if (gap >= least) continue;
      least = gap;
      best = std::move(next);
      if (gap <= tolerance / 1000) return best;
      if (gap < 1e-2) start = best.solution;
    }
  }
  return best;
}

}  // namespace emden
