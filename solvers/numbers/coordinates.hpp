#pragma once

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

// A system's answer is *posed*: its sought constants are unknowns, and where they move an end it is
// a function of the system's own variable. As *written*, it has only the functions, of x.

/// The sought constants of a posed answer, as values for their parameters.
[[nodiscard]] Assignments constants_in(const System& system, const Piecewise& posed);
[[nodiscard]] Assignments constants_in(const System& system, const Solution& posed);

/// From the system's variable to x. Nothing if these constants leave no domain.
[[nodiscard]] std::optional<AxisMap> written_map(const System& system,
                                                 const Assignments& constants);

/// The errors of a posed answer's functions in x, which include those of a free end.
[[nodiscard]] ErrorBounds written_errors(const System& system, const Solution& posed,
                                         const ErrorBounds& errors);

/// An answer to one system as an answer to another of the same statement, whose constants are other
/// ones. Those that `from` does not seek have its values, and no error. Its numbers are left alone.
[[nodiscard]] CheckedSolution carried_over(CheckedSolution answer, const System& from,
                                           const System& to);

/// Adds to the errors of the first `functions` what it does to move each point s by `drift`(|s|).
void add_drift(ErrorBounds& errors, const Solution& posed, const AxisMap& drift, int functions);

/// Makes a constant one more unknown of an answer.
void append_constant(CheckedSolution& answer, const std::string& name, double value, double error);
/// Gives a sought constant of a posed answer this error.
void set_error(CheckedSolution& answer, int unknown, double error);

}  // namespace emden
