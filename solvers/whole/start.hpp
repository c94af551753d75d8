#pragma once

#include "solvers/whole/task.hpp"

namespace emden {

/// The polynomials of least degree, and nearest to the constant `level`, that meet the conditions.
[[nodiscard]] Solution plain_guess(const Task& task, double level = 0);

/// The file's `guess`, with the plain one for unknowns that it leaves out; nothing if it has none.
[[nodiscard]] std::optional<Solution> given_guess(const Task& task);

/// Other places to look for a solution: `plain` with bumps and offsets of several sizes.
[[nodiscard]] std::vector<Solution> other_guesses(const Task& task, const Solution& plain);

}  // namespace emden
