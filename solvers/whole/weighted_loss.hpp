#pragma once

#include <memory>

#include "solvers/least_squares/ridge.hpp"
#include "solvers/whole/task.hpp"
#include "suite/model/network_loss.hpp"
#include "suite/problem/problem.hpp"

namespace emden {

/// The inverse of the linearised equations: it turns residuals at `points` and at the conditions
/// into the error that they cause, relative to each unknown's size.
struct ErrorMap {
  /// Linearises at `near`, on enough points to pin down `neurons` neurons.
  ErrorMap(const Task& task, const Solution& near, int neurons);

  std::vector<double> points;
  Quadrature quadrature;
  std::vector<double> sizes;  ///< Of the unknowns.
  RowMatrix matrix;
};

/// A network's residuals through an error map. Its weights are those of a network of size 1 in
/// s = (x - centre) / half, so that one damping suits any domain and scale.
class WeightedLoss final : public LeastSquares {
 public:
  WeightedLoss(const Problem& problem, const Task& task, const ErrorMap& map,
               const NetworkSetup& setup);

  [[nodiscard]] std::size_t size() const { return plain_.size(); }
  /// The same network's weights in x itself.
  [[nodiscard]] std::vector<double> in_x(std::span<const double> weights) const;

  [[nodiscard]] std::size_t weight_count() const override { return plain_.weight_count(); }
  [[nodiscard]] std::size_t residual_count() const override { return map_.matrix.rows(); }
  [[nodiscard]] std::vector<std::size_t> outer_weights() const override {
    return plain_.outer_weights();
  }

  void residuals(std::span<const double> weights, std::span<double> residuals) override;
  void jacobian(std::span<const double> weights, std::span<double> residuals,
                std::span<double> jacobian) override;

 private:
  const ErrorMap& map_;
  NetworkLoss plain_;
  Eigen::Index width_;
  double half_;
  double centre_;
  Eigen::VectorXd plain_residuals_;
  RowMatrix plain_jacobian_;
};

}  // namespace emden
