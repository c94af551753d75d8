#include <algorithm>

#include "solvers/optimizers/least_squares/iterate.hpp"
#include "solvers/optimizers/least_squares/stages.hpp"

namespace emden {
namespace {

class Projection {
 public:
  Projection(Objective& objective, Iterate start)
      : objective_(objective), outer_(objective.outer_weights()), spare_(std::move(start)) {}

  // Gauss-Newton on the outer weights alone, since the equation may be nonlinear in them. It
  // leaves `point` linearised.
  bool project(Iterate& point, int max_steps) {
    if (!point.linearise(objective_)) return false;
    for (int count = 0; count < max_steps && !outer_.empty(); ++count) {
      const RowMatrix columns = point.jacobian(Eigen::indexing::all, outer_);
      const Eigen::VectorXd step = bounded_step(columns, point);
      // Another pass must promise a real gain.
      if ((point.residuals + columns * step).squaredNorm() > (count == 0 ? 0.98 : 0.5) * point.loss)
        break;
      bool better = false;
      for (double share = 1; !better && share * max_steps > 1.5; share /= 3) {
        spare_.weights = point.weights;
        spare_.weights(outer_) += share * step;
        better = spare_.linearise(objective_) && spare_.loss < point.loss;
      }
      if (!better) break;
      std::swap(point, spare_);
    }
    return true;
  }

  // With the outer weights all but undamped, this is Kaufman's variable-projection step.
  [[nodiscard]] Eigen::VectorXd step(const Iterate& point, double damping) {
    Eigen::VectorXd diagonal = Eigen::VectorXd::Constant(point.weights.size(), damping);
    diagonal(outer_).setConstant(std::min(damping, penalty_));
    ridge_.factor(point.jacobian, diagonal);
    return ridge_.step(point.residuals);
  }

 private:
  // The least penalty on the outer weights' size that keeps them within the bounds.
  Eigen::VectorXd bounded_step(const RowMatrix& columns, const Iterate& point) {
    const Eigen::VectorXd outer = point.weights(outer_);
    const double largest = std::max(columns.cwiseAbs().maxCoeff(), 1e-100);
    for (penalty_ = std::max(penalty_ / 10, 1e-15 * largest);; penalty_ *= 10) {
      ridge_.factor(columns, Eigen::VectorXd::Constant(columns.cols(), penalty_));
      Eigen::VectorXd step = ridge_.step(point.residuals, outer);
      if ((outer + step).cwiseAbs().maxCoeff() <= objective_.bound() || penalty_ > largest)
        return step;
    }
  }

  Objective& objective_;
  std::vector<std::size_t> outer_;
  Iterate spare_;
  Ridge ridge_;
  double penalty_ = 0;
};

Stop run_varpro(Objective& objective, const Options& options, Seed /*seed*/) {
  Iterate here(objective, objective.start());
  Projection projection(objective, here);
  if (!projection.project(here, 30)) return Stop::stalled;
  Iterate trial = here;
  const auto attempt = [&](double damping) {
    trial.weights = here.weights + projection.step(here, damping);
    if (!projection.project(trial, 4) || trial.loss >= here.loss) return false;
    std::swap(here, trial);
    return true;
  };
  // This damping keeps the first step's length below 1/4.
  return descend(objective, options, here, 2 * std::sqrt(here.loss), attempt);
}

}  // namespace

Stage varpro_stage() {
  return {"varpro", StageKind::local,
          "Variable projection: solves for the outer weights after each step", descent_options(),
          run_varpro};
}

}  // namespace emden
