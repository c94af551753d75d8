#pragma once

#include <vector>

#include "solvers/discretisation/work_budget.hpp"
#include "solvers/models/error_bounds.hpp"
#include "solvers/models/piecewise.hpp"
#include "solvers/models/solution.hpp"
#include "solvers/verdict/named_number.hpp"
#include "solvers/verdict/neighbour.hpp"
#include "solvers/verdict/verdict.hpp"

namespace emden {

/// The classical solver's answer, and what was found of it.
struct CheckedSolution {
  Piecewise answer;
  Finding finding;
  ErrorBounds errors = {};          ///< Empty if something other than its error speaks against it.
  std::vector<double> scales = {};  ///< What each unknown's error is measured by.
  std::size_t first_condition = 0;  ///< Of the square problem that was solved.
  std::vector<NamedNumber> numbers = {};  ///< The sought constants and the outputs, once measured.
  std::array<double, 2> cuts = {};        ///< Those that sufficed, on an unbounded domain.
};

/// Solves, and tightens the pieces' tolerance until the estimated error is within `tolerance`, or
/// stops falling. The first is the answer. If it `lists`, it looks hard for other solutions, and
/// those follow. Given a `neighbour`, it starts there and does not search.
[[nodiscard]] std::vector<CheckedSolution> solve_and_check(const System& system, double tolerance,
                                                           WorkBudget& budget, bool lists = false,
                                                           const Neighbour* neighbour = nullptr);

/// What to say of another answer to a problem that has been solved, and that answer's errors.
[[nodiscard]] std::pair<Finding, ErrorBounds> judge_against(const CheckedSolution& known,
                                                            const Solution& answer,
                                                            double tolerance);

}  // namespace emden
