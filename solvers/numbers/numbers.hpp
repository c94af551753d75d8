#pragma once

#include "solvers/numbers/bounded.hpp"

namespace emden {

/// The finer tolerance at which a system that asks for numbers is solved first.
[[nodiscard]] double solving_tolerance(const System& system, double tolerance);

/// One solve of a system, on whatever domain its statement has.
[[nodiscard]] std::vector<CheckedSolution> solve_once(const System& system, const Demand& demand,
                                                      WorkBudget& budget);

/// Solves a system whose constants are fixed by its conditions, ever more finely until its numbers
/// too are within the tolerance. The answers are posed.
[[nodiscard]] std::vector<CheckedSolution> solve_for_numbers(const System& system, double tolerance,
                                                             WorkBudget& budget, bool lists = false,
                                                             const Neighbour* neighbour = nullptr);

}  // namespace emden
