#pragma once

#include <optional>

#include "solvers/spectrum/eigenpairs.hpp"
#include "solvers/verdict/verdict.hpp"

namespace emden {

/// Finds every eigenvalue of a coarse discretisation, and refines it until the lowest modes are
/// resolved. So none of those is skipped, and none is an artefact of the mesh.
class Survey {
 public:
  /// `whole` and `budget` must outlive this.
  Survey(const System& whole, std::size_t count, WorkBudget& budget);

  /// For the same problem with its cuts further out. At a `glance`, each end gets one more piece.
  void move_to(const System& whole, bool glance = false);
  /// Until the first `count` modes lack no more than `allowed` of their size. Returns why not.
  [[nodiscard]] std::optional<Finding> resolve(std::size_t count, double allowed);

  /// Fewer than were asked for, if the operator has a finite rank.
  [[nodiscard]] const std::vector<Eigenpair>& pairs() const { return pairs_; }
  /// For each resolved mode, its size in the outer half of the way to either cut, over its largest.
  [[nodiscard]] const std::vector<std::array<double, 2>>& far_shares() const { return far_shares_; }
  /// How many eigenvalues lie below `level` on the mesh as it is.
  [[nodiscard]] std::size_t count_below(double level);
  [[nodiscard]] const std::vector<double>& mesh() const { return mesh_; }
  [[nodiscard]] const ShiftedProblem& weight() const { return *weight_; }

 private:
  std::unique_ptr<Pencil> examine(std::size_t wanted);

  const System* whole_;
  WorkBudget* budget_;
  std::shared_ptr<const ShiftedProblem> weight_, shifted_;
  std::array<double, 2> cuts_;
  std::vector<double> mesh_;
  std::vector<Eigenpair> pairs_;
  std::vector<std::array<double, 2>> far_shares_;
};

/// Whether x, in the classical system's variable, lies further out than `share` of the way to a
/// cut.
[[nodiscard]] bool is_beyond(const System& classical, double share, double x);

}  // namespace emden
