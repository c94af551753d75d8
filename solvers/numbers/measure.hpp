#pragma once

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// A relation that holds once, on a posed answer: its value, and what the answer's errors and the
/// quadrature may have done to it.
[[nodiscard]] NamedNumber measured(const System& system, const Relation& relation,
                                   const CheckedSolution& answer);

/// The system's sought constants, and then its outputs. Empty if the answer has no errors.
[[nodiscard]] std::vector<NamedNumber> numbers_of(const System& system,
                                                  const CheckedSolution& answer);
/// Their values alone, on any posed solution.
[[nodiscard]] std::vector<double> number_values(const System& system, const Solution& posed);

/// A number's error in the measure of `tolerance`: over its size. One that cannot be told from 0
/// has none, and is held to what rounding leaves of its terms.
[[nodiscard]] double relative_error(const NamedNumber& number, double tolerance);

/// Lets a finding about an answer speak for its numbers too, at this tolerance.
void weigh_numbers(Finding& finding, std::span<const NamedNumber> numbers, double tolerance);

}  // namespace emden
