#pragma once

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// Where Newton's method starts on the next piece of a march, from `near` to `far`: the Taylor
/// polynomials with the `inherited` derivatives of the `finished` solution at `near`.
[[nodiscard]] Eigen::VectorXd predict(const SquareProblem& square, const Basis& basis,
                                      const Piecewise& finished, const Eigen::VectorXd& inherited,
                                      double near, double far);

}  // namespace emden
