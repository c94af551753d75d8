#pragma once

#include "solvers/spectrum/survey.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// The lowest modes, as posed answers on the cut domain.
struct PolishedModes {
  std::vector<CheckedSolution> modes;
  /// The most of any mode in the outer quarter of a cut domain, over its largest magnitude.
  double far_share = 0;
};

/// Solves for each cluster of a survey at a shift of its own, on a mesh that resolves the modes to
/// `accuracy`, and again on a finer one for the errors. Modes whose eigenvalues agree to within
/// `tolerance`, unless that is 0, may be any mixture of each other. Nothing if the survey's
/// eigenvalues were too far off.
[[nodiscard]] std::optional<PolishedModes> polish(const System& whole, const Survey& survey,
                                                  std::span<const Cluster> clusters,
                                                  double accuracy, double tolerance,
                                                  WorkBudget& budget);

}  // namespace emden
