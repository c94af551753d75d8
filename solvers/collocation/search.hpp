#pragma once

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// Solves a task from nothing: by marching where it can, else on the whole domain. A nonlinear
/// boundary value problem without a `guess` is started from several places, and its preferred
/// branch is taken. If marching proves acausal, the task loses its origin.
[[nodiscard]] Attempt search(SquareProblem& square, const Basis& basis, const Accuracy& accuracy);

/// Solves from one start, such as an earlier solution in another basis, and keeps to its branch.
[[nodiscard]] Attempt solve_from(const SquareProblem& square, const Basis& basis,
                                 const Accuracy& accuracy, const Piecewise& start);

}  // namespace emden
