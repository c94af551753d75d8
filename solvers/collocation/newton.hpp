#pragma once

#include "solvers/collocation/discrete_system.hpp"

namespace emden {

struct NewtonResult {
  Outcome outcome;        ///< Resolved, diverged or singular.
  DerivativeNorms noise;  ///< What rounding alone leaves in the solution.
};

struct NewtonLimits {
  int jacobians;
  double min_damping;
};

/// Newton's method on the outer weights, damped so that each step shortens the next one
/// (Deuflhard's natural monotonicity). Unlike the residual, that test does not depend on how the
/// equations are scaled. It leaves the last accepted iterate in `coefficients`.
NewtonResult newton(DiscreteSystem& discrete, Eigen::VectorXd& coefficients, double tolerance,
                    NewtonLimits limits);

}  // namespace emden
