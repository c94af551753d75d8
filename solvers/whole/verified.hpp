#pragma once

#include <optional>

#include "solvers/whole/task.hpp"
#include "solvers/whole/whole_solver.hpp"

namespace emden {

/// An answer, its verdict, and the finer Chebyshev solution on which the verdict rests.
struct Verified {
  Solution answer;
  Verdict verdict;
  std::optional<Solution> check;  ///< Set unless something other than the error speaks against it.
  double check_error = 0;
  int other_solutions = 0;
  std::size_t first_condition = 0;  ///< Of the task that was solved.
};

/// Solves piecewise, with networks if there is a seed and else with Chebyshev series, and checks
/// the answer against a second solution of higher degree on other points.
[[nodiscard]] Verified solve_verified(const System& system, std::optional<Seed> seed,
                                      double tolerance, Effort& effort);

/// The error estimate of an answer at `distance` from a check that is itself off by `check_error`.
[[nodiscard]] double estimate_error(double distance, double check_error);

}  // namespace emden
