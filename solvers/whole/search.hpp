#pragma once

#include "solvers/whole/basis.hpp"
#include "solvers/whole/task.hpp"

namespace emden {

/// Solves a task from nothing: by marching where it can, else on the whole domain. A nonlinear
/// boundary value problem without a `guess` is started from several places, and its plainest
/// solution is taken. If marching proves acausal, the task loses its origin.
[[nodiscard]] Attempt search(Task& task, const Basis& basis, const Accuracy& accuracy);

/// Solves from one start, such as an earlier solution in another basis, and keeps to its branch.
[[nodiscard]] Attempt solve_from(const Task& task, const Basis& basis, const Accuracy& accuracy,
                                 const Solution& start);

/// For an advanced argument: the analytic solution, as one Chebyshev series. Degrees rise until
/// the series stop drawing together, as higher ones would admit the rough solutions too. How far
/// apart they still are is `unresolved`.
[[nodiscard]] Attempt analytic_series(const Task& task);

/// The same with one network, whose width rises until it is well within `tolerance` of `check`.
[[nodiscard]] Attempt analytic_network(const Task& task, Seed seed, const Solution& check,
                                       double tolerance);

}  // namespace emden
