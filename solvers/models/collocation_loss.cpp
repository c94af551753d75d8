#include "solvers/models/collocation_loss.hpp"

#include <algorithm>
#include <functional>

namespace emden {
namespace {

// Adds the change that one weight makes to the values that each site had, in their order.
class OneWeightMoved final : public TrialFunction {
 public:
  OneWeightMoved(Model& model, std::span<const double> weights, std::size_t index, double moved,
                 const double* unmoved)
      : model_(model), weights_(weights), index_(index), moved_(moved), unmoved_(unmoved) {}

  void sample(const Site& site) override {
    model_.sample_change(weights_, index_, moved_, site);
    const std::size_t size = padded(site.x.size);
    for (int order = 0; order <= site.values.highest; ++order) {
      double* __restrict const values = site.values.out[order];
      if (values == nullptr) continue;
      for (std::size_t i = 0; i < size; ++i) values[i] += unmoved_[i];
      unmoved_ += size;
    }
  }

 private:
  Model& model_;
  std::span<const double> weights_;
  std::size_t index_;
  double moved_;
  const double* unmoved_;
};

}  // namespace

ScaledResiduals::ScaledResiduals(std::unique_ptr<Collocation> laid_out,
                                 std::vector<double> row_scales)
    : collocation(std::move(laid_out)), scales(std::move(row_scales)), raw(scales.size()) {}

double ScaledResiduals::sum_of_squares(TrialFunction& trial) {
  collocation->evaluate(trial, raw);
  double sum = 0;
  for (std::size_t i = 0; i < raw.size(); ++i) {
    const double residual = raw[i] * scales[i];
    sum += residual * residual;
  }
  return sum;
}

double CollocationLoss::loss(std::span<const double> weights) {
  weights_ = weights;
  return residuals_.sum_of_squares(*this);
}

void CollocationLoss::residuals(std::span<const double> weights, std::span<double> residuals) {
  weights_ = weights;
  residuals_.collocation->evaluate(*this, residuals_.raw);
  std::ranges::transform(residuals_.raw, residuals_.scales, residuals.begin(), std::multiplies());
}

void CollocationLoss::pull_back(std::span<const double> factors, std::span<double> out,
                                std::size_t stride) {
  std::ranges::fill(out, 0.0);
  for (const Sensitivity& term : residuals_.collocation->linearise())
    model_->pull_back(weights_, term, factors, out.data(), stride);
}

void CollocationLoss::jacobian(std::span<const double> weights, std::span<double> residuals,
                               std::span<double> jacobian) {
  this->residuals(weights, residuals);
  pull_back(residuals_.scales, jacobian, weights.size());
}

// With a stride of 0, all the Jacobian's rows are added into one.
double CollocationLoss::gradient(std::span<const double> weights, std::span<double> gradient) {
  const double value = loss(weights);
  std::vector<double>& factors = residuals_.raw;
  for (std::size_t i = 0; i < factors.size(); ++i)
    factors[i] *= 2 * residuals_.scales[i] * residuals_.scales[i];
  pull_back(factors, gradient, 0);
  return value;
}

void CollocationLoss::moved_losses(std::span<const double> weights, std::span<const double> moved,
                                   std::span<double> losses) {
  const auto& sites = residuals_.collocation->sites();
  if (std::ranges::any_of(sites, &Site::moving))
    return LeastSquares::moved_losses(weights, moved, losses);

  unmoved_.clear();
  for (const Site& site : sites) {
    model_->sample(weights, site);
    for (const double* values : site.values.out)
      if (values != nullptr) unmoved_.insert(unmoved_.end(), values, values + padded(site.x.size));
  }
  for (std::size_t j = 0; j < weights.size(); ++j) {
    OneWeightMoved trial(*model_, weights, j, moved[j], unmoved_.data());
    losses[j] = residuals_.sum_of_squares(trial);
  }
}

}  // namespace emden
