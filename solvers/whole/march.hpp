#pragma once

#include "solvers/whole/basis.hpp"
#include "solvers/whole/task.hpp"

namespace emden {

/// Solves an initial-value problem one piece at a time, each as wide as the accuracy allows, from
/// the task's origin to both ends. `start` is where Newton's method begins on the first piece.
[[nodiscard]] Attempt march(const Task& task, const Basis& basis, const Accuracy& accuracy,
                            const Solution& start);

}  // namespace emden
