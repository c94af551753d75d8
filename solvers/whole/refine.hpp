#pragma once

#include "solvers/whole/basis.hpp"
#include "solvers/whole/task.hpp"

namespace emden {

/// Solves on the whole domain at once, from `start` and its mesh, and splits the pieces that are
/// not accurate until all are. If `start_is_near`, it gives up as soon as Newton's method
/// struggles.
[[nodiscard]] Attempt refine(const Task& task, const Basis& basis, const Accuracy& accuracy,
                             const Solution& start, bool start_is_near = false);

/// Solves on one piece, without splitting it.
[[nodiscard]] Attempt solve_one_piece(const Task& task, const Basis& basis,
                                      const Accuracy& accuracy, const Solution& start);

}  // namespace emden
