#pragma once

#include "problems/system/system.hpp"

namespace emden {

/// Returns `residual` with each fractional power u^p written as sign(u) |u|^p, and adds what stands
/// under those powers to the system's `radicands` and `cusps`.
[[nodiscard]] NodeId relax_powers(System& system, NodeId residual);

/// With each fractional power u^p of the solution, in integrands too, as |u|^p, times the sign of u
/// if it `keeps_sign`. Rounding may leave u just below 0.
[[nodiscard]] NodeId with_real_powers(Graph& graph, NodeId root, bool keeps_sign);

}  // namespace emden
