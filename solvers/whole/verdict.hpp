#pragma once

#include <optional>

#include "solvers/whole/basis.hpp"
#include "solvers/whole/task.hpp"
#include "solvers/whole/whole_solver.hpp"

namespace emden {

// What a verdict says, and in which order its grounds are looked at.

[[nodiscard]] Verdict too_few_conditions(const System& system);
[[nodiscard]] Verdict out_of_effort(const Effort& effort);

/// Why an attempt did not end resolved.
[[nodiscard]] Verdict explain_failure(const Task& task, const Attempt& attempt);

/// A reason not to trust an accurate solution of the collocation equations: it is not real, not
/// the only one, trivial, or breaks a condition that was left out.
[[nodiscard]] std::optional<Verdict> find_objection(const Task& task, const Basis& basis,
                                                    const Accuracy& accuracy,
                                                    const Solution& solution, double tolerance);

/// The verdict on an answer that nothing speaks against but, perhaps, its error.
[[nodiscard]] Verdict weigh_error(const System& system, double estimate, double tolerance,
                                  int other_solutions);

}  // namespace emden
