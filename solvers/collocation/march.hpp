#pragma once

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// Solves an initial-value problem one piece at a time, each as wide as the accuracy allows, from
/// the task's origin to both ends. `start` is where Newton's method begins on the first piece.
[[nodiscard]] Attempt march(const SquareProblem& square, const Basis& basis,
                            const Accuracy& accuracy, const Piecewise& start);

}  // namespace emden
