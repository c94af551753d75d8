#include "solvers/optimizers/least_squares/iterate.hpp"

#include "core/error.hpp"

namespace emden {

Iterate::Iterate(const Objective& objective, std::span<const double> start)
    : weights(Eigen::Map<const Eigen::VectorXd>(start.data(), std::ssize(start))),
      residuals(objective.residual_count()) {
  require_dense_size(objective);
  if (start.size() * objective.residual_count() > 20'000'000) {
    throw InputError(
        "the Jacobian would exceed the limit of 20 million entries",
        "Use fewer neurons or points, or a stage that needs only gradients, such as lbfgs.");
  }
  jacobian.resize(residuals.size(), weights.size());
}

bool Iterate::evaluate(Objective& objective) {
  loss = penalty_loss;
  if (!weights.allFinite()) return false;
  objective.clamp(span_of(weights));
  loss = objective.residuals(span_of(weights), span_of(residuals));
  return loss < penalty_loss;
}

bool Iterate::linearise(Objective& objective) {
  loss = penalty_loss;
  if (!weights.allFinite()) return false;
  objective.clamp(span_of(weights));
  loss = objective.jacobian(span_of(weights), span_of(residuals), span_of(jacobian));
  return loss < penalty_loss && std::isfinite(jacobian.sum());
}

std::vector<Option> descent_options() {
  return {Option::integer("iterations", 1e9, 1, 1e9, "the most steps"),
          Option::number("target", 0, 0, 1e100, "stop at this loss")};
}

Stop descend(Objective& objective, const Options& options, const Iterate& here, double damping,
             const std::function<bool(double)>& attempt) {
  const double target = options.number("target");
  for (std::int64_t left = options.integer("iterations"); left > 0; --left) {
    if (here.loss <= target) return Stop::converged;
    // Raising the damping ever faster tells within a few tries that no step helps.
    for (double rise = 1.5; !attempt(damping); rise *= 1.3) {
      if (rise > 30) return Stop::stalled;
      damping *= rise;
    }
    damping = std::max(damping / 2, 1e-150);
    objective.count_iteration();
  }
  return Stop::iterations;
}

}  // namespace emden
