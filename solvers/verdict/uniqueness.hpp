#pragma once

#include <optional>

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// A point where the equation is singular, and lets solutions branch off, like x^r, in a way that
/// the conditions there cannot tell apart.
[[nodiscard]] std::optional<double> branching_point(const SquareProblem& square,
                                                    const Piecewise& solution);

/// Whether a tiny change in the equations moves the solution far or destroys it, as it does to a
/// member of a family.
[[nodiscard]] bool is_in_a_family(const SquareProblem& square, const Basis& basis,
                                  const Accuracy& accuracy, const Piecewise& solution);

}  // namespace emden
