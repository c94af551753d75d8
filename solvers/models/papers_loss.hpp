#pragma once

#include <memory>

#include "solvers/models/collocation_loss.hpp"

namespace emden {

// The papers' loss is mean(residual^2) + mean(condition error^2), on the grid a + h, ..., b.
// These throw InputError if it is too large.

/// As a function of the weights of the model that `setup` describes. `system` must outlive it.
[[nodiscard]] std::unique_ptr<CollocationLoss> make_papers_loss(const System& system,
                                                                const NetworkSetup& setup);

/// Its value for a finished solution, on a grid of `points` points.
[[nodiscard]] double papers_loss(const System& system, const Solution& solution, int points);

}  // namespace emden
