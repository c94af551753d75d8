#pragma once

#include <vector>

#include "solvers/collocation/refinement.hpp"

namespace emden {

/// What a search has found.
struct Found {
  Attempt answer;
  std::vector<Attempt> others = {};  ///< Further solutions, solved only coarsely.
};

/// Solves a problem from nothing: by marching where it can, else on the whole domain.
///
/// Of a nonlinear problem's solutions, the answer is the one that the file's `guess` leads to; else
/// the one that continuation does; else the first that is found. It is 0 only if no other is found.
/// The look for others is brief, unless it `is_thorough`. If marching proves acausal, the problem
/// loses its origin.
[[nodiscard]] Found search(SquareProblem& square, const Accuracy& accuracy, bool is_thorough);

/// Solves from a start that is known to be close, and looks no further.
[[nodiscard]] Attempt solve_from(SquareProblem& square, const Accuracy& accuracy,
                                 const Start& start, Refinement::Approach approach);

/// Solves again from an earlier attempt, and keeps to its branch.
[[nodiscard]] Attempt solve_again(const SquareProblem& square, const Accuracy& accuracy,
                                  const Attempt& earlier);

[[nodiscard]] bool is_zero(const Attempt& attempt);

}  // namespace emden
