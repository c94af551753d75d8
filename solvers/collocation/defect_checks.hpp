#pragma once

#include <optional>
#include <vector>

#include "solvers/collocation/square_problem.hpp"

namespace emden {

// Checks of a finished solution against the equations themselves, away from its own points.

/// The ends, and the zeros of the sums within coefficients: x - c is where a pulse or a step sits.
[[nodiscard]] std::vector<double> likely_centres(const System& system);

/// Breaks around the places where a coefficient has a feature so narrow that the solution's points
/// passed over it. Empty if the residual is small everywhere.
[[nodiscard]] std::vector<double> missed_features(const SquareProblem& square,
                                                  const Piecewise& solution, double tolerance);

/// A point at which a fractional power is taken of a negative number.
[[nodiscard]] std::optional<double> negative_radicand(const SquareProblem& square,
                                                      const Piecewise& solution, double tolerance);

/// Where what stands under a root comes to rest at 0 and leaves again: it could have waited there.
[[nodiscard]] std::optional<double> resting_point(const SquareProblem& square,
                                                  const Piecewise& solution);

/// A value outside the domain, and with no history, that a state-dependent argument takes.
[[nodiscard]] std::optional<double> stray_argument(const SquareProblem& square,
                                                   const Piecewise& solution, double tolerance);

/// The first of all the system's conditions that the solution does not meet.
[[nodiscard]] std::optional<std::size_t> broken_condition(const SquareProblem& square,
                                                          const Piecewise& solution,
                                                          double tolerance);

/// For each equation, the size that its terms have for unknowns of the given sizes.
[[nodiscard]] std::vector<double> typical_terms(const SquareProblem& square,
                                                const Piecewise& solution,
                                                std::span<const double> sizes);

}  // namespace emden
