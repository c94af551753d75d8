#pragma once

#include "solvers/whole/basis.hpp"
#include "solvers/whole/task.hpp"

namespace emden {

/// Solves on the whole domain at once, from `start` and its mesh, and splits the pieces that are
/// not accurate until all are.
[[nodiscard]] Attempt refine(const Task& task, const Basis& basis, const Accuracy& accuracy,
                             const Solution& start);

/// Solves on one piece, without splitting it.
[[nodiscard]] Attempt solve_one_piece(const Task& task, const Basis& basis,
                                      const Accuracy& accuracy, const Solution& start);

}  // namespace emden
