#pragma once

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// Solves on the whole domain at once, from `start` and its mesh, and splits the pieces that are
/// not accurate until all are. If `start_is_near`, it gives up as soon as Newton's method
/// struggles.
[[nodiscard]] Attempt refine(const SquareProblem& square, const Basis& basis,
                             const Accuracy& accuracy, const Piecewise& start,
                             bool start_is_near = false);

/// Solves on one piece, without splitting it.
[[nodiscard]] Attempt solve_one_piece(const SquareProblem& square, const Basis& basis,
                                      const Accuracy& accuracy, const Piecewise& start);

}  // namespace emden
