#pragma once

#include <optional>

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// Whether it is of the kind below.
[[nodiscard]] bool ends_at_an_event(const System& system, WorkBudget& budget);

/// For an initial-value problem that ends when one more condition is met, as at a star's surface or
/// on landing: marches until that first happens. Nothing if the system is not of that kind, or its
/// file has a `guess`. The status is `never_met` if no such point was found.
[[nodiscard]] std::optional<CheckedSolution> solve_to_first_event(const System& system,
                                                                  double tolerance,
                                                                  WorkBudget& budget,
                                                                  const Neighbour* neighbour);

}  // namespace emden
