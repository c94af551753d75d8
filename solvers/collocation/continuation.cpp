#include "solvers/collocation/continuation.hpp"

#include <cmath>

#include "solvers/collocation/refine.hpp"

namespace emden {

Attempt lengthen(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
                 const Piecewise& initial) {
  SquareProblem shorter = square;
  Accuracy coarse = accuracy;
  coarse.tolerance = 1e-4;
  Attempt last{Outcome::diverged, initial};
  double reached = 0;
  for (double step = 2; reached < 1 && step > 1.02;) {
    shorter.stretch = reached == 0 ? std::pow(32, -2 / step) : std::min(1.0, reached * step);
    Attempt next =
        refine(shorter, basis, shorter.stretch < 1 ? coarse : accuracy, last.solution, reached > 0);
    if (next.outcome == Outcome::exhausted) return next;
    if (next.resolved()) {
      last = std::move(next);
      reached = shorter.stretch;
      step = std::min(2.0, step * step);
    } else {
      step = std::sqrt(step);
    }
  }
  if (reached < 1) last.outcome = Outcome::diverged;
  return last;
}

}  // namespace emden
