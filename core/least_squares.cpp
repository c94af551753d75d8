#include "core/least_squares.hpp"

#include <algorithm>
#include <numeric>

namespace emden {

double LeastSquares::loss(std::span<const double> weights) {
  std::vector<double> values(residual_count());
  residuals(weights, values);
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

double LeastSquares::gradient(std::span<const double> weights, std::span<double> gradient) {
  std::vector<double> values(residual_count());
  std::vector<double> slopes(values.size() * weights.size());
  jacobian(weights, values, slopes);
  std::ranges::fill(gradient, 0.0);
  for (std::size_t i = 0; i < slopes.size(); ++i)
    gradient[i % weights.size()] += 2 * values[i / weights.size()] * slopes[i];
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

void LeastSquares::moved_losses(std::span<const double> weights, std::span<const double> moved,
                                std::span<double> losses) {
  std::vector<double> point(weights.begin(), weights.end());
  for (std::size_t j = 0; j < weights.size(); ++j) {
    point[j] = moved[j];
    losses[j] = loss(point);
    point[j] = weights[j];
  }
}

}  // namespace emden
