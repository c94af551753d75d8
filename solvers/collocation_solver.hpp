#pragma once

#include <memory>
#include <string>

#include "solvers/solver.hpp"

namespace emden {

/// The classical solver: adaptive piecewise collocation, which checks its own answer. Its budget
/// covers the check too. If it `fits_networks`, it takes the setting `neurons`.
[[nodiscard]] std::shared_ptr<const Solver> collocation_solver(const std::string& name,
                                                               bool fits_networks = false);

/// The verdict on an answer that came from elsewhere, such as a chain of stages.
[[nodiscard]] Judged judge(const System& system, const Solution& answer, double tolerance,
                           Allowance allowance = {});

}  // namespace emden
