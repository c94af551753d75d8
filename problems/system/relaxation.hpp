#pragma once

#include "problems/system/system.hpp"

namespace emden {

/// Returns `residual` with each fractional power u^p written as sign(u) |u|^p, and adds what stands
/// under those powers to the system's `radicands` and `cusps`.
[[nodiscard]] NodeId relax_powers(System& system, NodeId residual);

}  // namespace emden
