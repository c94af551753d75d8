#pragma once

#include <string>

#include "solvers/optimizers/stage.hpp"

namespace pagmo {
class algorithm;
}

namespace emden {

/// Makes a global stage of any pagmo algorithm. Each run seeds a copy of it, and calls `evolve`
/// until the stage's share of the budget is spent or a call evaluates nothing.
[[nodiscard]] Stage pagmo_stage(std::string name, const pagmo::algorithm& algorithm,
                                int population = 50);

}  // namespace emden
