#pragma once

#include <span>
#include <vector>

#include "problems/system/system.hpp"

namespace emden {

// Breaks are points at which a piece must end. Lists of them rise, and hold the domain's ends.

/// The narrowest piece that double precision allows at `x`.
[[nodiscard]] double narrowest(const System& system, double x);

/// Adds `points`, but none that is already there up to rounding.
void add_breaks(const System& system, std::span<const double> points, std::vector<double>& breaks);

/// The kinks that coefficients and delays will cause in the solution.
[[nodiscard]] std::vector<double> foreseen_breaks(const System& system);

}  // namespace emden
