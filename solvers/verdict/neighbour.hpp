#pragma once

#include <array>
#include <vector>

#include "solvers/models/piecewise.hpp"

namespace emden {

struct Start;

/// A function close to a system's solution, which takes the place of a search for it. It is a
/// weighted sum, so that it can extrapolate from the solutions of several systems nearby.
struct Neighbour {
  struct Term {
    const Piecewise* function;  ///< If it is bounded, it is stretched to the system's interval.
    double weight = 1;
  };
  std::vector<Term> terms;  ///< The first gives the mesh.
  /// Newton's method must go straight to the solution, and so cannot change branches.
  bool keeps_branch = false;
  std::array<double, 2> cuts = {};  ///< That have been far enough out for it.

  /// Each piece is held to its own size, as a number needs that reads a decayed or singular part.
  bool holds_small_parts = false;
  std::vector<double> further_points = {};  ///< For the mesh.

  /// For the classical form of a system, whose interval is `axis`. It refers to this.
  [[nodiscard]] Start start_on(const Axis& axis) const;
};

}  // namespace emden
