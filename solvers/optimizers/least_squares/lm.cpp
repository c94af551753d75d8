#include <algorithm>

#include "solvers/optimizers/least_squares/iterate.hpp"
#include "solvers/optimizers/least_squares/stages.hpp"

namespace emden {
namespace {

Stop run_lm(Objective& objective, const Options& options, Seed /*seed*/) {
  Iterate here(objective, objective.start());
  if (!here.linearise(objective)) return Stop::stalled;
  Iterate trial = here;
  Ridge ridge;
  const bool geodesic = options.choice("acceleration") == "geodesic";
  const auto attempt = [&](double damping) {
    ridge.factor(here.jacobian, Eigen::VectorXd::Constant(here.weights.size(), damping));
    const Eigen::VectorXd velocity = ridge.step(here.residuals);
    Eigen::VectorXd step = velocity;
    if (geodesic) {
      // The residuals' second derivative along the step, by one finite difference.
      constexpr double probe = 0.1;
      trial.weights = here.weights + probe * velocity;
      if (!trial.evaluate(objective)) return false;
      const Eigen::VectorXd acceleration = ridge.step(
          2 / probe * ((trial.residuals - here.residuals) / probe - here.jacobian * velocity));
      // A large one is rounding, or a bound in the way.
      if (acceleration.norm() < velocity.norm()) step += acceleration / 2;
    }
    trial.weights = here.weights + step;
    if (!trial.evaluate(objective) || trial.loss >= here.loss || !trial.linearise(objective))
      return false;
    std::swap(here, trial);
    return true;
  };
  return descend(objective, options, here, 0.03 * here.jacobian.cwiseAbs().maxCoeff(), attempt);
}

}  // namespace

Stage lm_stage() {
  std::vector<Option> options = descent_options();
  options.push_back(Option::choice("acceleration", {"geodesic", "none"},
                                   "a second-order term, for one more residual a step"));
  return {"lm", StageKind::local,
          "Levenberg-Marquardt on the residuals, with geodesic acceleration", options, run_lm};
}

}  // namespace emden
