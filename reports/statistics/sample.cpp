#include "reports/statistics/sample.hpp"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <limits>

namespace emden {

Sample::Sample(std::vector<double> values) : values_(std::move(values)) {
  for (double& value : values_) {
    if (std::isnan(value)) value = std::numeric_limits<double>::infinity();
  }
  std::ranges::sort(values_);
}

double Sample::quantile(double p) const {
  if (values_.empty()) return std::nan("");
  const auto count = static_cast<double>(values_.size());
  const double position = std::clamp(count * p - 0.5, 0.0, count - 1);
  const double below = values_[static_cast<std::size_t>(std::floor(position))];
  const double above = values_[static_cast<std::size_t>(std::ceil(position))];
  return std::isinf(above) ? above : std::lerp(below, above, position - std::floor(position));
}

double Sample::sir() const {
  const double upper = quantile(0.75);
  return std::isinf(upper) ? upper : (upper - quantile(0.25)) / 2;
}

double Sample::mean() const {
  return std::isfinite(max()) ? boost::math::statistics::mean(values_) : max();
}

double Sample::standard_deviation() const {
  if (values_.size() < 2) return std::nan("");
  return std::isinf(max()) ? max() : std::sqrt(boost::math::statistics::sample_variance(values_));
}

}  // namespace emden
