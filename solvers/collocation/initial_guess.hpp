#pragma once

#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// The polynomials of least degree, and nearest to the constant `level`, that meet the conditions.
[[nodiscard]] Piecewise initial_guess(const SquareProblem& square, double level = 0);

/// The file's `guess`, with the initial one for unknowns that it leaves out; nothing if it has
/// none.
[[nodiscard]] std::optional<Piecewise> given_guess(const SquareProblem& square);

/// Other places to look for a solution: `initial` with bumps and offsets of several sizes.
[[nodiscard]] std::vector<Piecewise> other_guesses(const SquareProblem& square,
                                                   const Piecewise& initial);

}  // namespace emden
