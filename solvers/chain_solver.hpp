#pragma once

#include <memory>

#include "solvers/solver.hpp"

namespace emden {

/// Trains the settings' model on the papers' loss, with a chain of stages.
[[nodiscard]] std::shared_ptr<const Solver> chain_solver(Chain chain);

}  // namespace emden
