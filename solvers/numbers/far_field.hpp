#pragma once

#include "solvers/numbers/bounded.hpp"

namespace emden {

/// Solves on an unbounded domain, as the limit of its cuts. The cut moves out until the answer,
/// what its conditions read at infinity, and its numbers have stopped changing. The last change is
/// added to their errors. The answers have tails.
[[nodiscard]] std::vector<CheckedSolution> solve_unbounded(const System& system,
                                                           const Demand& demand,
                                                           WorkBudget& budget);

}  // namespace emden
