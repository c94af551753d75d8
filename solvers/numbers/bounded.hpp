#pragma once

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// What one solve of a system that may ask for numbers is to achieve.
struct Demand {
  double tolerance;  ///< For the answer and its numbers.
  double solving;    ///< The finer one that the solver is given.
  bool lists = false;
  const Neighbour* neighbour = nullptr;
};

/// Solves a system on its own interval, for its sought constants too, and measures the numbers.
/// The findings speak of the functions and constants, at the finer tolerance, and name places in x.
[[nodiscard]] std::vector<CheckedSolution> solve_bounded(const System& system, const Demand& demand,
                                                         WorkBudget& budget);

}  // namespace emden
