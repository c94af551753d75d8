#pragma once

#include <functional>

#include "core/numerics/ridge.hpp"
#include "solvers/optimizers/stage.hpp"

namespace emden {

/// A point with its residuals and, once asked for, its Jacobian.
struct Iterate {
  Iterate(const Objective& objective, std::span<const double> start);

  /// Both clamp the weights to the bounds first, and say whether all is finite.
  bool evaluate(Objective& objective);
  bool linearise(Objective& objective);

  Eigen::VectorXd weights;
  Eigen::VectorXd residuals;
  RowMatrix jacobian;
  double loss = penalty_loss;
};

/// The options that `descend` reads.
[[nodiscard]] std::vector<Option> descent_options();

/// The loop of a damped method. `attempt(damping)` tries one step from `here`, and if it lowers
/// the loss, moves `here`, linearised, and returns true.
Stop descend(Objective& objective, const Options& options, const Iterate& here, double damping,
             const std::function<bool(double)>& attempt);

}  // namespace emden
