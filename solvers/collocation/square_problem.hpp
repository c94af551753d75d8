#pragma once

#include <optional>
#include <vector>

#include "problems/system/system.hpp"
#include "solvers/collocation/attempt.hpp"
#include "solvers/collocation/breaks.hpp"
#include "solvers/collocation/work_budget.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {

/// A system with exactly as many conditions as it needs, and what is known of it beforehand.
struct SquareProblem {
  /// Takes the conditions from number `first` on, going round.
  SquareProblem(const System& whole, std::size_t first, WorkBudget& spent);

  const System& system;
  WorkBudget& budget;
  std::vector<Relation> conditions;
  std::vector<Structure::ConditionProbe> probes;
  std::vector<double> breaks;  ///< The domain's ends, and the kinks that can be foreseen. Rising.
  /// Set for an initial-value problem: the point from which it can be solved piece by piece.
  std::optional<double> origin;
  /// An equation is nonlinear in a highest derivative, and so may have several roots for it.
  bool implicit = false;
  /// For each equation, the multiple of `bump` added to it, to test for a family of solutions.
  std::vector<double> disturbance;
  /// Derivatives are taken as if the domain were this many times as long.
  double stretch = 1;
};

[[nodiscard]] std::size_t conditions_needed(const System& system);

}  // namespace emden
