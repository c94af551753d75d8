#include "suite/model/network_loss.hpp"

#include <algorithm>
#include <cmath>

namespace emden {

NetworkLoss::NetworkLoss(std::shared_ptr<const System> system,
                         std::unique_ptr<Collocation> collocation, const Activation& activation,
                         int neurons, std::vector<double> scales)
    : row_scales(std::move(scales)),
      system_(std::move(system)),
      collocation_(std::move(collocation)),
      activation_(activation),
      width_(neurons),
      raw_(row_scales.size()) {}

std::vector<std::size_t> NetworkLoss::outer_weights() const {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < weight_count(); ++i)
    if (i % (3 * width_) < width_) indices.push_back(i);
  return indices;
}

void NetworkLoss::sample(const Site& site) {
  network_sum(activation_, neurons_of(site.unknown), site.x.values(), site.values);
}

double NetworkLoss::loss_of(Trial& trial) {
  collocation_->evaluate(trial, raw_);
  double sum = 0;
  for (std::size_t i = 0; i < raw_.size(); ++i) {
    const double residual = raw_[i] * row_scales[i];
    sum += residual * residual;
  }
  return sum;
}

double NetworkLoss::loss(std::span<const double> weights) {
  weights_ = weights;
  return loss_of(*this);
}

void NetworkLoss::residuals(std::span<const double> weights, std::span<double> residuals) {
  weights_ = weights;
  collocation_->evaluate(*this, raw_);
  std::ranges::transform(raw_, row_scales, residuals.begin(), std::multiplies());
}

// A neuron's derivative k is a w^k f^(k)(s), with s = w x + b. Its slopes are
//   by a: w^k f^(k)     by b: a w^k f^(k+1)     by w: a k w^(k-1) f^(k) + x a w^k f^(k+1).
void NetworkLoss::add_derivatives(std::span<const double> factors, double* out,
                                  std::size_t stride) {
  const std::size_t n = width_;
  const std::size_t chunk =
      std::max<std::size_t>(1, 1024 / n);  // points whose tables fit the cache
  const std::size_t room = padded(chunk * n);
  scratch_.resize(3 * room + 3 * n);
  double* const s = scratch_.data();
  double* const f = s + room;
  double* const f_next = f + room;
  double* const power = f_next + room;
  double* const by_value = power + n;
  double* const by_next = by_value + n;
  for (const Sensitivity& term : collocation_->linearise()) {
    const double* a = neurons_of(term.site->unknown).data();
    const double* w = a + n;
    const double* b = w + n;
    for (std::size_t j = 0; j < n; ++j) {
      double lower = 1;
      for (int k = 1; k < term.order; ++k) lower *= w[j];
      power[j] = term.order == 0 ? 1 : lower * w[j];
      by_value[j] = a[j] * term.order * lower;
      by_next[j] = a[j] * power[j];
    }
    Derivatives wanted;
    wanted.want(term.order, f);
    wanted.want(term.order + 1, f_next);
    const auto x_of = [&](std::size_t k) {
      return term.points[k] < 0 ? 0 : term.site->x.data[term.points[k]];
    };
    for (std::size_t start = 0; start < term.slopes.size; start += chunk) {
      const std::size_t count = std::min(chunk, term.slopes.size - start);
      for (std::size_t i = 0; i < count; ++i) {
        const double x = x_of(start + i);
        for (std::size_t j = 0; j < n; ++j) s[i * n + j] = w[j] * x + b[j];
      }
      activation_table(activation_, {s, count * n}, wanted);
      for (std::size_t i = 0; i < count; ++i) {
        if (term.points[start + i] < 0) continue;
        const int row = term.first_row + term.rows[start + i];
        const double slope = factors[row] * term.slopes.data[start + i];
        const double x = x_of(start + i);
        double* __restrict const target = out + row * stride + 3 * n * term.site->unknown;
        for (std::size_t j = 0; j < n; ++j) target[j] += slope * power[j] * f[i * n + j];
        for (std::size_t j = 0; j < n; ++j)
          target[n + j] +=
              slope * (by_value[j] * f[i * n + j] + x * by_next[j] * f_next[i * n + j]);
        for (std::size_t j = 0; j < n; ++j)
          target[2 * n + j] += slope * by_next[j] * f_next[i * n + j];
      }
    }
  }
}

void NetworkLoss::jacobian(std::span<const double> weights, std::span<double> residuals,
                           std::span<double> jacobian) {
  this->residuals(weights, residuals);
  std::ranges::fill(jacobian, 0.0);
  add_derivatives(row_scales, jacobian.data(), weight_count());
}

double NetworkLoss::gradient(std::span<const double> weights, std::span<double> gradient) {
  const double value = loss(weights);
  for (std::size_t i = 0; i < raw_.size(); ++i) raw_[i] *= 2 * row_scales[i] * row_scales[i];
  std::ranges::fill(gradient, 0.0);
  add_derivatives(raw_, gradient.data(), 0);
  return value;
}

void NetworkLoss::moved_losses(std::span<const double> weights, std::span<const double> moved,
                               std::span<double> losses) {
  if (system_->structure.moving) return LeastSquares::moved_losses(weights, moved, losses);
  // Each site keeps its values, and gets the moved neuron less the old one added.
  struct OneNeuronMoved final : Trial {
    void sample(const Site& site) override {
      const bool changed = site.unknown == unknown;
      if (changed) network_sum(*activation, pair, site.x.values(), site.values);
      const std::size_t size = padded(site.x.size);
      for (int order = 0; order <= site.values.highest; ++order) {
        double* __restrict const values = site.values.out[order];
        if (values == nullptr) continue;
        if (!changed) std::fill_n(values, size, 0.0);
        for (std::size_t i = 0; i < size; ++i) values[i] += base[i];
        base += size;
      }
    }
    const Activation* activation = nullptr;
    const double* base = nullptr;
    int unknown = 0;
    std::array<double, 6> pair{};
  } trial;
  trial.activation = &activation_;
  weights_ = weights;
  saved_.clear();
  for (const Site& site : collocation_->sites()) {
    sample(site);
    for (const double* values : site.values.out)
      if (values != nullptr) saved_.insert(saved_.end(), values, values + padded(site.x.size));
  }
  for (std::size_t j = 0; j < weights.size(); ++j) {
    trial.unknown = static_cast<int>(j / (3 * width_));
    const double* a = neurons_of(trial.unknown).data() + j % width_;
    trial.pair = {*a, -*a, a[width_], a[width_], a[2 * width_], a[2 * width_]};
    trial.pair.at(2 * (j / width_ % 3)) = moved[j];
    trial.base = saved_.data();
    losses[j] = loss_of(trial);
  }
}

}  // namespace emden
