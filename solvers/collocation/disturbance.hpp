#pragma once

#include <vector>

#include "problems/system/system.hpp"

namespace emden {

// To test whether a solution is isolated, a small multiple of this bump is added to each equation.

/// It vanishes at the ends, which may be singular. It is lopsided, so that no mode is orthogonal to
/// it by symmetry.
[[nodiscard]] double bump(const System& system, double x);

/// Where it jumps.
[[nodiscard]] std::vector<double> bump_breaks(const System& system);

}  // namespace emden
