#include "suite/scoring/indices.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <vector>

namespace emden {
namespace {

template <class Function>
double mean_of(std::span<const double> values, Function function) {
  double sum = 0;
  for (const double value : values) sum += function(value);
  return sum / static_cast<double>(values.size());
}

double mean_square(std::span<const double> values, double centre = 0) {
  return mean_of(values, [&](double value) { return (value - centre) * (value - centre); });
}

double variance(std::span<const double> values) {
  return mean_square(values, mean_of(values, [](double value) { return value; }));
}

double mean_absolute_deviation(const Fit& fit) {
  return mean_of(fit.errors, [](double error) { return std::abs(error); });
}

double theil_coefficient(const Fit& fit) {
  std::vector<double> approximate(fit.exact.size());
  for (std::size_t i = 0; i < approximate.size(); ++i)
    approximate[i] = fit.exact[i] - fit.errors[i];
  return std::sqrt(mean_square(fit.errors)) /
         (std::sqrt(mean_square(fit.exact)) + std::sqrt(mean_square(approximate)));
}

double unexplained_variance(const Fit& fit) {
  return 100 * variance(fit.errors) / variance(fit.exact);
}

constexpr std::array indices = {
    Index{"Fitness", "the loss: mean(residual²) + mean(condition error²)",
          [](const Fit& fit) { return fit.loss; }},
    Index{"MAD", "mean(abs(e))", mean_absolute_deviation},
    Index{"RMSE", "rms(e)", [](const Fit& fit) { return std::sqrt(mean_square(fit.errors)); }},
    Index{"MSE", "mean(e²)", [](const Fit& fit) { return mean_square(fit.errors); }},
    Index{"TIC", "rms(e) / (rms(exact) + rms(approximate))", theil_coefficient},
    Index{"ENSE", "sum(e²) / sum((exact - mean(exact))²)",
          [](const Fit& fit) { return mean_square(fit.errors) / variance(fit.exact); }},
    Index{"EVAF", "100 - VAF = 100 var(e) / var(exact), in per cent", unexplained_variance},
};

}  // namespace

std::span<const Index> all_indices() { return indices; }

const Index* find_index(std::string_view name) {
  const auto* found = std::ranges::find_if(
      indices, [&](const Index& index) { return boost::iequals(index.name, name); });
  return found == indices.end() ? nullptr : found;
}

}  // namespace emden
