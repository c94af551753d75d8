#pragma once

#include <optional>

#include "solvers/solver.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// What the classical solver makes of an equation in one variable, whatever that asks for.
struct WholeAnswer {
  CheckedSolution answer;  ///< Of an eigenproblem: its lowest mode, with the finding on all.
  std::vector<CheckedSolution> others = {};
  std::vector<CheckedSolution> modes = {};
  std::optional<FitSummary> fit = {};
};

/// Of `allowance`, only what it asks for counts.
[[nodiscard]] WholeAnswer solve_whole(const System& whole, double tolerance, WorkBudget& budget,
                                      const Allowance& allowance = {});

/// An answer that is accurate enough to judge others by, at this tolerance, if there is one.
[[nodiscard]] CheckedSolution solve_for_reference(const System& whole, double tolerance,
                                                  WorkBudget& budget);

/// What the classical solver may spend.
[[nodiscard]] WorkBudget work_budget(const Allowance& allowance);
/// One of its answers, as users get it.
[[nodiscard]] Judged in_words(CheckedSolution checked, const System& system);

}  // namespace emden
