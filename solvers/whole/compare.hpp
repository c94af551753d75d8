#pragma once

#include <vector>

#include "suite/model/solution.hpp"

namespace emden {

/// `count` points in each piece of either solution, ends included, rising. They lie between the
/// collocation points too.
[[nodiscard]] std::vector<double> check_points(const Solution& one, const Solution& other,
                                               int count);

/// Each unknown's largest magnitude.
[[nodiscard]] std::vector<double> magnitudes(const Solution& solution);

/// Whether it is 0, or as near as an iteration towards 0 ends.
[[nodiscard]] bool is_zero(const Solution& solution);

/// A solution to measure others against, sampled once.
class Yardstick {
 public:
  Yardstick(const Solution& reference, std::vector<double> points);

  /// The largest difference in any unknown, over that unknown's largest magnitude in the
  /// reference. Infinite where either is not finite.
  [[nodiscard]] double distance(const Solution& solution) const;

 private:
  std::vector<double> x_;
  std::vector<std::vector<double>> values_;
  std::vector<double> sizes_;
};

[[nodiscard]] double distance(const Solution& solution, const Solution& reference);

}  // namespace emden
