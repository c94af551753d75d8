#pragma once

#include <span>

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// A whole system and its answer.
struct SolvedSystem {
  const System* system;
  const CheckedSolution* answer;
};

/// The answer to `whole` that lies on the branch of some `earlier` ones, the nearest last. Their
/// systems differ from it in that `parameter` alone. The status is `turns_back` if a fold is in the
/// way.
[[nodiscard]] CheckedSolution continued(const System& whole, int parameter,
                                        std::span<const SolvedSystem> earlier, double tolerance,
                                        WorkBudget& budget);

}  // namespace emden
