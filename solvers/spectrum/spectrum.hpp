#pragma once

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

inline constexpr int max_modes = 200;

/// The lowest modes of an eigenproblem, and what is to be said of them together.
struct Spectrum {
  Finding finding;
  /// Posed answers, by rising eigenvalue. That is the first of each one's numbers.
  std::vector<CheckedSolution> modes = {};
};

/// `whole` has the eigenvalue as its sought constant.
[[nodiscard]] Spectrum lowest_modes(const System& whole, int count, double tolerance,
                                    WorkBudget& budget);

}  // namespace emden
