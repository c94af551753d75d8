#pragma once

#include <functional>
#include <span>
#include <vector>

#include "problems/language/graph.hpp"

namespace emden {

/// How an expression behaves at distance d from a point: like d^power.
struct Singularity {
  double power = 0;
  bool pure = true;     ///< The rest is a smooth factor, with no logarithm or second power.
  bool kinked = false;  ///< It is another function on the other side, as abs is.

  /// Whether ordinary Gauss quadrature converges quickly up to the point.
  [[nodiscard]] bool smooth() const;
};

/// An integrand at its limits, and where the variable of integration passes x.
struct IntegralShape {
  Singularity low;
  Singularity high;
  Singularity diagonal;
  std::vector<double> cuts;  ///< Panels end here, rising: at its kinks, and around its pulses.
};

/// The last of `variables` moves away from its value towards that plus `reach`.
/// `zero_order(probe, location)` says to what order a probe is known to vanish there.
[[nodiscard]] Singularity singularity_at(const Graph& graph, NodeId root,
                                         std::span<const double> variables, double reach,
                                         const std::function<int(const Node&, double)>& zero_order);

/// Where a state-free part of `root` that is divided by, rooted or put in abs or sign changes
/// sign, as the last of `variables` runs strictly between `low` and `high`. Sorted.
[[nodiscard]] std::vector<double> critical_points(const Graph& graph, NodeId root,
                                                  std::span<const double> variables, double low,
                                                  double high);

/// The same for the sums with a constant: x - c is where a pulse or a step sits.
[[nodiscard]] std::vector<double> shift_points(const Graph& graph, NodeId root,
                                               std::span<const double> variables, double low,
                                               double high);

/// Where state-free `root` crosses `level` in the same way.
[[nodiscard]] std::vector<double> crossings(const Graph& graph, NodeId root, double level,
                                            std::span<const double> variables, double low,
                                            double high);

}  // namespace emden
