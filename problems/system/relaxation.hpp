#pragma once

#include "problems/system/system.hpp"

namespace emden {

/// Returns `residual` with each fractional power u^p written as sign(u) |u|^p, and adds what stands
/// under those powers to the system's `radicands` and `cusps`.
[[nodiscard]] NodeId relax_powers(System& system, NodeId residual);

/// The same for a number, in its integrands too.
struct RealPowers {
  NodeId value;
  NodeId deficit;  ///< The sum, or integral, of how far each u is below 0.
};
[[nodiscard]] RealPowers with_real_powers(Graph& graph, NodeId root);

}  // namespace emden
