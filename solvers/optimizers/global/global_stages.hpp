#pragma once

#include <vector>

#include "solvers/optimizers/stage.hpp"

namespace emden {

/// pagmo's 14 single-objective algorithms, with the defaults corrected that would distort a
/// comparison: no early tolerances, no leaving the bounds, and schedules that span the budget.
[[nodiscard]] std::vector<Stage> pagmo_stages();

/// `ga`: paper 1's genetic algorithm.
[[nodiscard]] Stage genetic_stage();

/// `random`: independent uniform points, the control that any optimizer should beat.
[[nodiscard]] Stage random_stage();

}  // namespace emden
