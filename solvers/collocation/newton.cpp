#include "solvers/collocation/newton.hpp"

#include <algorithm>
#include <cmath>

namespace emden {

NewtonResult newton(DiscreteSystem& discrete, Eigen::VectorXd& coefficients, double tolerance,
                    NewtonLimits limits) {
  DerivativeNorms size = discrete.norms().size(coefficients);
  DerivativeNorms noise = 0 * size;
  Eigen::VectorXd residuals = discrete.residuals(coefficients);
  if (!residuals.allFinite()) return {Outcome::diverged, noise};
  const double goal = std::max(tolerance / 30, 1e-15);
  double damping = 1;
  for (int jacobians = 0; jacobians < limits.jacobians; ++jacobians) {
    ++discrete.square().budget.iterations;
    if (!discrete.factor(size)) return {Outcome::singular, noise};
    Eigen::VectorXd step = discrete.solve(-residuals);
    if (!step.allFinite()) return {Outcome::singular, noise};
    Eigen::VectorXd trial = coefficients + step;
    const DerivativeNorms reached = size.max(discrete.norms().size(trial));
    // Rounding excuses a step, but not so large a one as a singular matrix gives. A rough piece has
    // large outer weights, and so noise in proportion to its own error.
    noise = discrete.noise(trial).min(1e-8 * discrete.norms().consistent(reached) +
                                      1e-13 * reached(discrete.norms().value_norms()).maxCoeff() +
                                      0.1 * discrete.norms().roughness(trial));
    const DerivativeNorms scale = discrete.norms().consistent(reached) + 4 / goal * noise;
    const auto norm = [&](const Eigen::VectorXd& change) {
      return (discrete.norms().size(change) / scale).maxCoeff();
    };
    double length = norm(step);
    if (length <= goal) {
      coefficients = trial;
      return {Outcome::resolved, noise};
    }
    for (damping = std::min(1.0, 4 * damping);;) {
      trial = coefficients + damping * step;
      residuals = discrete.residuals(trial);
      const Eigen::VectorXd next = discrete.solve(-residuals);
      const double next_length = next.allFinite() ? norm(next) : HUGE_VAL;
      const bool only_noise = next_length > length / 2 &&
                              std::max(length, next_length / 10) < std::max(1e-10, 30 * goal);
      if (damping == 1 && (next_length <= goal || only_noise)) {
        coefficients = trial + next;
        return {Outcome::resolved, noise};
      }
      if (next_length > (1 - damping / 4) * length) {
        const double bend =
            std::isfinite(next_length) ? norm(next - (1 - damping) * step) : 2 * length;
        damping = std::clamp(0.5 * length * damping * damping / bend, damping / 8, damping / 2);
        if (damping < limits.min_damping) return {Outcome::diverged, noise};
        continue;
      }
      coefficients = trial;
      // While it contracts this fast, the old Jacobian is the cheaper way on.
      if (damping < 1 || next_length > 0.01 * length) break;
      step = next;
      length = next_length;
    }
    size = discrete.norms().size(coefficients);
  }
  return {Outcome::diverged, noise};
}

}  // namespace emden
