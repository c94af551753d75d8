#pragma once

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// On a short enough domain, the highest derivatives rule and the initial guess is nearly right.
/// Lengthening it by steps follows that solution, which is how boundary-layer flows are found.
[[nodiscard]] Attempt lengthen(const SquareProblem& square, const Basis& basis,
                               const Accuracy& accuracy, const Piecewise& initial);

}  // namespace emden
