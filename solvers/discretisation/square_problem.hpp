#pragma once

#include <optional>
#include <vector>

#include "solvers/discretisation/compiled_system.hpp"
#include "solvers/discretisation/work_budget.hpp"

namespace emden {

/// A system with exactly as many conditions as it needs.
struct SquareProblem {
  /// Takes the conditions from number `first` on, going round.
  SquareProblem(const CompiledSystem& whole, std::size_t first, WorkBudget& spent);

  const CompiledSystem& compiled;
  const System& system;
  const Layout& layout;
  WorkBudget& budget;
  std::vector<int> conditions;
  std::vector<Structure::ConditionProbe> probes;
  /// Set for an initial-value problem: the point from which it can be solved piece by piece.
  std::optional<double> origin;
  /// If the conditions simply give the states there: these, and their rounding errors.
  std::optional<std::vector<double>> start;
  std::vector<double> start_errors;
  /// The highest derivatives count this many times, which makes a nonlinear problem easier.
  double viscosity = 1;
};

}  // namespace emden
