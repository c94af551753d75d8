#pragma once

#include "solvers/collocation/refinement.hpp"

namespace emden {

/// Finds a first solution. It follows the solutions of
///
///   F(x, y, ..., v y^(m)) = 0
///
/// down to the viscosity v = 1. It starts from the least v at which Newton's method goes straight
/// from `start` to a solution, and takes steps in log v that Newton's method can keep up with. For
/// large v the polynomial that meets the conditions is right. For an autonomous equation, lowering
/// v lengthens the domain, so the branch does not change with the domain's length.
[[nodiscard]] Attempt continue_in_viscosity(const SquareProblem& square, const Accuracy& accuracy,
                                            const Start& start);

}  // namespace emden
