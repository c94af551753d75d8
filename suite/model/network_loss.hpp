#pragma once

#include "suite/core/least_squares.hpp"
#include "suite/model/activation.hpp"
#include "suite/system/collocation.hpp"

namespace emden {

/// A collocation's residuals, each times its `row_scales`, for one network for each unknown.
class NetworkLoss final : public LeastSquares, private Trial {
 public:
  NetworkLoss(std::shared_ptr<const System> system, std::unique_ptr<Collocation> collocation,
              const Activation& activation, int neurons, std::vector<double> scales);

  [[nodiscard]] std::size_t weight_count() const override {
    return 3 * width_ * system_->unknowns.size();
  }
  [[nodiscard]] std::size_t residual_count() const override { return row_scales.size(); }
  [[nodiscard]] std::vector<std::size_t> outer_weights() const override;

  double loss(std::span<const double> weights) override;
  void residuals(std::span<const double> weights, std::span<double> residuals) override;
  void jacobian(std::span<const double> weights, std::span<double> residuals,
                std::span<double> jacobian) override;
  double gradient(std::span<const double> weights, std::span<double> gradient) override;
  void moved_losses(std::span<const double> weights, std::span<const double> moved,
                    std::span<double> losses) override;

  /// The numbers in the collocation, as a measure of work.
  [[nodiscard]] std::size_t size() const { return collocation_->size(); }

  std::vector<double> row_scales;

 private:
  void sample(const Site& site) override;
  [[nodiscard]] std::span<const double> neurons_of(int unknown) const {
    return weights_.subspan(3 * width_ * unknown, 3 * width_);
  }
  double loss_of(Trial& trial);
  // Adds factors[row] times the derivatives of each residual at out + row * stride.
  void add_derivatives(std::span<const double> factors, double* out, std::size_t stride);

  std::shared_ptr<const System> system_;
  std::unique_ptr<Collocation> collocation_;
  const Activation& activation_;
  std::size_t width_;
  std::span<const double> weights_;
  std::vector<double> raw_;  // the residuals before scaling
  std::vector<double> scratch_;
  std::vector<double> saved_;
};

}  // namespace emden
