#pragma once

#include <functional>
#include <span>
#include <vector>

namespace emden {

/// A solution to measure others against, sampled once. Verdicts and scores both use this measure.
class SampledSolution {
 public:
  /// One unknown's values.
  struct Samples {
    int unknown = 0;
    std::vector<double> x;
    std::vector<double> values;
  };

  explicit SampledSolution(std::vector<Samples> samples);

  /// The first `unknowns` of anything that has `evaluate(unknown, x)`.
  template <class Function>
  static SampledSolution of(const Function& function, std::size_t unknowns,
                            const std::vector<double>& x) {
    std::vector<Samples> samples;
    samples.reserve(unknowns);
    for (int u = 0; u < static_cast<int>(unknowns); ++u)
      samples.push_back({u, x, function.evaluate(u, x)});
    return SampledSolution(std::move(samples));
  }

  /// Whatever is not finite counts as infinite.
  struct Errors {
    std::vector<std::vector<double>> at_points;  ///< For each of `samples()`: this minus the other.
    double absolute = 0;                         ///< The largest.
    double relative = 0;  ///< The largest, each over its unknown's largest magnitude here.
  };

  template <class Function>
  [[nodiscard]] Errors errors(const Function& other) const {
    return measure([&](const Samples& own) { return other.evaluate(own.unknown, own.x); });
  }

  [[nodiscard]] const std::vector<Samples>& samples() const { return samples_; }
  /// The largest magnitude in each of `samples()`.
  [[nodiscard]] const std::vector<double>& magnitudes() const { return magnitudes_; }

 private:
  Errors measure(const std::function<std::vector<double>(const Samples&)>& evaluate) const;

  std::vector<Samples> samples_;
  std::vector<double> magnitudes_;
};

}  // namespace emden
