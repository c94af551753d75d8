#pragma once

#include <vector>

#include "solvers/models/piecewise.hpp"
#include "solvers/models/sampled_solution.hpp"

namespace emden {

/// `count` points in each piece of either mesh, ends included, rising. They lie between the
/// collocation points too.
[[nodiscard]] std::vector<double> check_points(const std::vector<double>& one,
                                               const std::vector<double>& other, int count);
[[nodiscard]] inline std::vector<double> check_points(const Piecewise& one, const Piecewise& other,
                                                      int count) {
  return check_points(mesh_of(one), mesh_of(other), count);
}

[[nodiscard]] inline SampledSolution sampled_at(const Piecewise& solution,
                                                const std::vector<double>& x) {
  return SampledSolution::of(solution, solution.pieces.size(), x);
}

/// Each unknown's largest magnitude.
[[nodiscard]] std::vector<double> magnitudes(const Piecewise& solution);

/// Whether it is 0, or as near as an iteration towards 0 ends.
[[nodiscard]] bool is_zero(const Piecewise& solution);

/// The largest difference in any unknown, over that unknown's largest magnitude in `reference`.
[[nodiscard]] double distance(const Piecewise& solution, const Piecewise& reference);

}  // namespace emden
