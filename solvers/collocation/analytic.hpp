#pragma once

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// For an advanced argument: the analytic solution, as one Chebyshev series. Degrees rise until
/// successive series stop converging, as higher ones would admit the rough solutions too. How far
/// apart they still are is `unresolved`.
[[nodiscard]] Attempt analytic_series(const SquareProblem& square);

/// The same with one network, whose width rises until it is well within `tolerance` of `check`.
[[nodiscard]] Attempt analytic_network(const SquareProblem& square, Seed seed,
                                       const Piecewise& check, double tolerance);

}  // namespace emden
