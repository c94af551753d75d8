#pragma once

#include <optional>

#include "core/seed.hpp"
#include "solvers/collocation/square_problem.hpp"
#include "solvers/models/solution.hpp"
#include "solvers/verdict/verdict.hpp"

namespace emden {

/// An answer, what was found of it, and the finer Chebyshev solution on which that rests.
struct CheckedSolution {
  Piecewise answer;
  Finding finding;
  std::optional<Piecewise> check;  ///< Set unless something other than the error speaks against it.
  double check_error = 0;

  std::size_t first_condition = 0;  ///< Of the square problem that was solved.
};

/// Solves piecewise, with networks if there is a seed and else with Chebyshev series, and checks
/// the answer against a second solution of higher degree on other points.
[[nodiscard]] CheckedSolution solve_and_check(const System& system, std::optional<Seed> seed,
                                              double tolerance, WorkBudget& budget);

/// What to say of another answer to a problem that has been solved.
[[nodiscard]] Finding judge_against(const CheckedSolution& known, const Solution& answer,
                                    double tolerance);

}  // namespace emden
