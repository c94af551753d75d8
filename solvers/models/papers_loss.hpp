#pragma once

#include <memory>

#include "solvers/models/collocation_loss.hpp"

namespace emden {

// The papers' loss is mean(residual^2) + mean(condition error^2), on a grid.
// With scaling, each residual is divided by its unit first.
// These throw InputError if it is too large.

/// As a function of the weights of the model that `setup` describes. `system` must outlive it.
[[nodiscard]] std::unique_ptr<CollocationLoss> make_papers_loss(const System& system,
                                                                const NetworkSetup& setup);

/// Its value for a finished solution, on the setup's grid and in its units. If the points are drawn
/// again in training, this is the validation loss. NaN if the solution is none to this system.
[[nodiscard]] double papers_loss(const System& system, const Solution& solution,
                                 const NetworkSetup& setup);

}  // namespace emden
