#include "tests/bench/ceres/residuals.hpp"

#include <algorithm>
#include <numbers>

namespace emden {
namespace {

constexpr int n = hand_neurons;
using Derivatives = std::array<double, 6>;

Derivatives gudermannian(double z) {
  const double e = std::exp(-std::abs(z));
  const double q = 1 / (1 + e * e);
  const double s = 2 * e * q;
  const double t = std::copysign((1 - e * e) * q, z);
  const double u = s * s;
  return {std::copysign(std::numbers::pi / 2 - 2 * std::atan(e), z),
          s,
          -s * t,
          s * (1 - 2 * u),
          -s * t * (1 - 6 * u),
          s * (1 - 20 * u + 24 * u * u)};
}

Derivatives sigmoid(double z) {
  const double s = 1 / (1 + std::exp(-z));
  const double d = s * (1 - s);
  return {s, d, d * (1 - 2 * s), d * (1 - 6 * d)};
}

// The network's derivatives 0 to `order` at x.
template <Derivatives (*activation)(double), int order>
struct Jet {
  using Values = std::array<double, order + 1>;
  const double* weights;
  double x;
  Values y{};
  std::array<Derivatives, n> f;

  Jet(const double* network, double at) : weights(network), x(at) {
    for (int i = 0; i < n; ++i) {
      f[i] = activation(weights[n + i] * x + weights[2 * n + i]);
      double factor = weights[i];
      for (int k = 0; k <= order; ++k, factor *= weights[n + i]) y[k] += factor * f[i][k];
    }
  }

  // Adds the slopes of sum_k c[k] y[k] to `row`, unless it is null.
  void chain(const Values& c, double* row) const {
    for (int i = 0; i < n && row != nullptr; ++i) {
      double by_a = 0;
      double by_w = 0;
      double by_b = 0;
      double power = 1;
      double lower = 0;
      for (int k = 0; k <= order; ++k, lower = power, power *= weights[n + i]) {
        by_a += c[k] * power * f[i][k];
        by_b += c[k] * power * f[i][k + 1];
        by_w += c[k] * k * lower * f[i][k];
      }
      row[i] += by_a;
      row[n + i] += weights[i] * (by_w + x * by_b);
      row[2 * n + i] += weights[i] * by_b;
    }
  }
};

double fourth_order_row(int problem, const double* weights, double x, double scale, double* row) {
  const Jet<gudermannian, 4> u(weights, x);
  const double y = u.y[0];
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  double source = 0;
  std::array<double, 5> c{};
  if (problem == 1) {
    source = -96 * (1 - 10 * x4 + 5 * x8) * std::exp(-4 * y);
    c = {-4 * source, 0, 0, 3 / x, 1};
  } else if (problem == 2) {
    const double factor = 60 * (3 * x8 - 18 * x4 + 7) * std::pow(y, 8);
    source = factor * y;
    c = {9 * factor, 24 / (x2 * x), 36 / x2, 12 / x, 1};
  } else {
    source = -3 * (12 * x8 - 53 * x4 + 12) * std::pow(y, -15);
    c = {-15 * source / y, 0, 2 / x2, 4 / x, 1};
  }
  for (double& coefficient : c) coefficient *= scale;
  u.chain(c, row);
  return scale * source + c[1] * u.y[1] + c[2] * u.y[2] + c[3] * u.y[3] + c[4] * u.y[4];
}

double pantograph_row(double eps, const double* weights, double x, double scale, double* row) {
  const Jet<sigmoid, 0> u(weights, x);
  const Jet<sigmoid, 2> half(weights, x / 2);
  const double x4 = x * x * x * x;
  const std::array<double, 3> c{0, scale * 2 * eps / x, scale * eps / 2};
  half.chain(c, row);
  u.chain({2 * scale * u.y[0]}, row);
  return c[1] * half.y[1] + c[2] * half.y[2] +
         scale * (u.y[0] * u.y[0] - (x4 * x4 + 2 * x4 + 2.5 * eps * x * x + 1));
}

}  // namespace

HandResiduals::HandResiduals(const HandProblem& problem) : problem_(problem) {
  constexpr std::array multiplier_powers{0, 1, 3, 2};
  for (int i = 0; i < points; ++i) {
    x_[i] = (1 - std::cos(std::numbers::pi * (i + 1) / points)) / 2;
    scale_[i] = std::pow(x_[i], multiplier_powers.at(problem.fourth_order)) / std::sqrt(points);
  }
}

double HandResiduals::activation(double s) const {
  return (problem_.fourth_order > 0 ? gudermannian(s) : sigmoid(s))[0];
}

double HandResiduals::network(const double* weights, double x) const {
  double sum = 0;
  for (int i = 0; i < n; ++i)
    sum += weights[i] * activation(weights[n + i] * x + weights[2 * n + i]);
  return sum;
}

bool HandResiduals::evaluate(const double* weights, double* residuals, double* jacobian) const {
  if (jacobian != nullptr) std::fill_n(jacobian, count() * hand_weights, 0.0);
  const auto row = [&](int i) {
    return jacobian != nullptr ? jacobian + i * hand_weights : nullptr;
  };
  for (int i = 0; i < points; ++i) {
    residuals[i] = problem_.fourth_order > 0
                       ? fourth_order_row(problem_.fourth_order, weights, x_[i], scale_[i], row(i))
                       : pantograph_row(problem_.eps, weights, x_[i], scale_[i], row(i));
    if (!(std::abs(residuals[i]) < 1e100)) return false;
  }
  const auto add_conditions = [&](const auto& start, double weight) {
    for (std::size_t k = 0; k < start.y.size(); ++k) {
      decltype(start.y) c{};
      c[k] = weight;
      residuals[points + k] = weight * (start.y[k] - (k == 0 ? problem_.start_value() : 0));
      start.chain(c, row(points + k));
    }
  };
  if (problem_.fourth_order > 0) {
    add_conditions(Jet<gudermannian, 3>(weights, 0), 10);
  } else {
    add_conditions(Jet<sigmoid, 1>(weights, 0), 1);
  }
  return true;
}

}  // namespace emden
