#pragma once

#include "solvers/models/error_bounds.hpp"
#include "solvers/models/solution.hpp"
#include "solvers/verdict/named_number.hpp"

namespace emden {

// Ways to look at a solution whose domain may be infinite, or its own.

/// Its mesh, without an infinite end.
[[nodiscard]] std::vector<double> finite_mesh(const Solution& solution);

/// The part of a solution's domain that is worth showing: all of it, or on an infinite one as much
/// as holds 99% of each unknown's way to its far field, with round ends.
[[nodiscard]] Axis near_field(const Solution& solution);

/// Numbers for a problem that names none: each unknown's largest magnitude, as "max |y|". Of
/// one that grows without bound, it is that of its first derivative that decays. Empty if
/// there are no errors.
[[nodiscard]] std::vector<NamedNumber> largest_magnitudes(const Solution& solution,
                                                          const ErrorBounds& errors);

/// As `Solution::evaluate`, but NaN outside the domain, which a free end makes each solution's own.
[[nodiscard]] std::vector<double> values_within(const Solution& solution, int unknown,
                                                std::span<const double> x, int order);

}  // namespace emden
