#include "solvers/models/sampled_solution.hpp"

#include <algorithm>
#include <cmath>

namespace emden {
namespace {

double largest_magnitude(std::span<const double> values) {
  double largest = 0;
  for (const double value : values)
    largest = std::isnan(value) ? HUGE_VAL : std::max(largest, std::abs(value));
  return largest;
}

}  // namespace

SampledSolution::SampledSolution(std::vector<Samples> samples) : samples_(std::move(samples)) {
  for (const Samples& own : samples_) magnitudes_.push_back(largest_magnitude(own.values));
}

SampledSolution::Errors SampledSolution::measure(
    const std::function<std::vector<double>(const Samples&)>& evaluate) const {
  Errors errors;
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    std::vector<double>& gaps = errors.at_points.emplace_back(evaluate(samples_[k]));
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      const double gap = samples_[k].values[i] - gaps[i];
      gaps[i] = std::isfinite(gap) ? gap : HUGE_VAL;
    }
    const double largest = largest_magnitude(gaps);
    errors.absolute = std::max(errors.absolute, largest);
    if (largest > 0)
      errors.relative =
          std::max(errors.relative, std::isinf(largest) ? largest : largest / magnitudes_[k]);
  }
  return errors;
}

}  // namespace emden
