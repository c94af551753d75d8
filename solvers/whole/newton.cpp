#include "solvers/whole/newton.hpp"

#include <algorithm>
#include <cmath>

namespace emden {

NewtonResult newton(Window& window, Eigen::VectorXd& coefficients, double tolerance,
                    NewtonLimits limits) {
  Levels size = window.size(coefficients);
  Levels noise = 0 * size;
  Eigen::VectorXd residuals = window.residuals(coefficients);
  if (!residuals.allFinite()) return {Outcome::diverged, noise};
  const double goal = std::max(tolerance / 30, 1e-15);
  double damping = 1;
  for (int jacobians = 0; jacobians < limits.jacobians; ++jacobians) {
    ++window.task().effort.iterations;
    if (!window.factor(size)) return {Outcome::singular, noise};
    Eigen::VectorXd step = window.solve(-residuals);
    if (!step.allFinite()) return {Outcome::singular, noise};
    Eigen::VectorXd trial = coefficients + step;
    const Levels reached = size.max(window.size(trial));
    // Rounding excuses a step, but not so large a one as a singular matrix gives. A rough piece has
    // large outer weights, and so noise in proportion to its own error.
    noise = window.noise(trial).min(1e-8 * window.consistent(reached) +
                                    1e-13 * reached(window.value_levels()).maxCoeff() +
                                    0.1 * window.roughness(trial));
    const Levels scale = window.consistent(reached) + 4 / goal * noise;
    const auto norm = [&](const Eigen::VectorXd& change) {
      return (window.size(change) / scale).maxCoeff();
    };
    double length = norm(step);
    if (length <= goal) {
      coefficients = trial;
      return {Outcome::resolved, noise};
    }
    for (damping = std::min(1.0, 4 * damping);;) {
      trial = coefficients + damping * step;
      residuals = window.residuals(trial);
      const Eigen::VectorXd next = window.solve(-residuals);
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
        if (damping < limits.least_damping) return {Outcome::diverged, noise};
        continue;
      }
      coefficients = trial;
      // While it contracts this fast, the old Jacobian is the cheaper way on.
      if (damping < 1 || next_length > 0.01 * length) break;
      step = next;
      length = next_length;
    }
    size = window.size(coefficients);
  }
  return {Outcome::diverged, noise};
}

}  // namespace emden
