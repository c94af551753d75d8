#pragma once

#include <vector>

#include "solvers/discretisation/spline.hpp"
#include "solvers/discretisation/square_problem.hpp"

namespace emden {

// Meshes for modes, in a classical system's variable.

/// The points that must stay in a mesh.
[[nodiscard]] std::vector<double> mode_anchors(const SquareProblem& square);

/// Adds the points that are needed for no coefficient to hide more than `share` of its range.
void resolve_coefficients(const SquareProblem& square, double share, std::vector<double>& mesh);

/// Adds a sliver beside each place to which a mode may cling: a delta, or an end whose condition
/// ties two derivatives together. However thin that mode is, the discrete problem then has its
/// like.
void add_slivers(const SquareProblem& square, std::vector<double>& mesh);

/// For each piece and level of a mode: its size, and what its series has left out.
struct ModeLevels {
  explicit ModeLevels(const Spline& mode);

  /// Raises each piece's entry to the share of an unknown's size that is missing there.
  void raise_roughness(std::vector<double>& roughness) const;
  /// The largest magnitude of any unknown on the pieces whose middles `count`, over its largest on
  /// all.
  [[nodiscard]] double share_on(const std::function<bool(double x)>& counts) const;

  const Layout& layout;
  std::vector<double> middles;
  std::vector<double> sizes, tails;
  std::vector<double> scales;  ///< Of each unknown.
};

/// Splits the pieces that are rougher than `allowed`. False if there are none that can be split.
bool refine_for_modes(const SquareProblem& square, std::vector<double> roughness, double allowed,
                      int nodes, std::vector<double>& mesh);

/// With each piece halved, and graded further towards singular points.
[[nodiscard]] std::vector<double> finer_mesh(const SquareProblem& square, std::vector<double> mesh);

}  // namespace emden
