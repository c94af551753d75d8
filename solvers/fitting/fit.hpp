#pragma once

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

struct Fit {
  CheckedSolution answer;  ///< Posed. Its numbers have standard errors.
  std::optional<FitSummary> summary = {};
};

/// The free constants that make the sum of squares of the solution's misfit to the data least.
[[nodiscard]] Fit fit_to_data(const System& whole, double tolerance, WorkBudget& budget);

}  // namespace emden
