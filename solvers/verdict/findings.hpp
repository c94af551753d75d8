#pragma once

#include <optional>

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"
#include "solvers/verdict/verdict.hpp"

namespace emden {

// The grounds for a verdict, and the order in which they are looked at.

/// For a solve that BudgetSpent ended.
[[nodiscard]] Finding out_of_work(const WorkBudget& budget);

/// Why an attempt did not end resolved.
[[nodiscard]] Finding explain_failure(const SquareProblem& square, const Attempt& attempt);

/// A reason not to trust an accurate solution of the collocation equations: it is not real, not
/// the only one, trivial, or breaks a condition that was left out.
[[nodiscard]] std::optional<Finding> find_objection(const SquareProblem& square, const Basis& basis,
                                                    const Accuracy& accuracy,
                                                    const Piecewise& solution, double tolerance);

/// For an answer that nothing speaks against but, perhaps, its error.
[[nodiscard]] Finding weigh_error(double estimate, double tolerance, int other_solutions);

}  // namespace emden
