#pragma once

#include <cmath>
#include <string>
#include <utility>

namespace emden {

/// A free constant, an eigenvalue or an output.
struct NamedNumber {
  std::string name;
  double value = 0;
  double error = 0;  ///< The estimate of what the solver has left in it.
  /// After a fit: what the scatter of the data leaves. Otherwise NaN.
  double standard_error = std::nan("");
  /// What it would be, if none of its terms cancelled.
  double reach = 0;

  /// Whether it cannot be told from 0.
  [[nodiscard]] bool vanishes() const { return std::abs(value) <= 2 * error; }
  /// Makes it 0, if so.
  void round_to_zero() {
    if (vanishes()) error += std::abs(std::exchange(value, 0));
  }
};

/// How well a fit meets its data.
struct FitSummary {
  std::size_t observations = 0;
  std::size_t constants = 0;  ///< That were fitted.
  double sum_of_squares = 0;
};

}  // namespace emden
