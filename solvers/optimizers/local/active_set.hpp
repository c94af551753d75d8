#pragma once

#include "solvers/optimizers/stage.hpp"

namespace emden {

/// `asa`: a quasi-Newton active-set method for bounds. Each iteration minimises a BFGS model over
/// the weights that no bound holds, and halves that step until the loss falls.
[[nodiscard]] Stage active_set_stage();

}  // namespace emden
