#pragma once

#include "solvers/whole/window.hpp"

namespace emden {

struct NewtonResult {
  Outcome outcome;  ///< Resolved, diverged or singular.
  Levels noise;     ///< What rounding alone leaves in the solution.
};

struct NewtonLimits {
  int jacobians;
  double least_damping;
};

/// Newton's method on the outer weights, damped so that each step shortens the next one
/// (Deuflhard's natural monotonicity). Unlike the residual, that test does not depend on how the
/// equations are scaled. It leaves the last accepted iterate in `coefficients`.
NewtonResult newton(Window& window, Eigen::VectorXd& coefficients, double tolerance,
                    NewtonLimits limits);

}  // namespace emden
