#pragma once

#include <span>
#include <string>

#include "problems/system/statement.hpp"
#include "reports/render/figure.hpp"
#include "solvers/solver.hpp"

namespace emden {

/// The stretch that shows all of these answers: see `near_field`.
[[nodiscard]] Axis shown_axis(std::span<const Judged> answers);

/// A panel for the unknowns, with any data, and one for each derivative up to that order.
[[nodiscard]] Figure plot_of(const Solution& solution, int derivatives,
                             std::span<const Observation> data, const std::string& title);
/// A panel for each unknown, with each mode about a line at the height of its number.
[[nodiscard]] Figure plot_of_modes(std::span<const Judged> modes, const std::string& title);
/// For each unknown of an evolution equation, a colour map and its slices at some of the `times`.
[[nodiscard]] Figure plot_of(const Solution& solution, std::span<const double> times,
                             const std::string& title);

}  // namespace emden
