#pragma once

#include <string>
#include <vector>

namespace emden {

/// One of the networks that paper 2 prints (equations 20 to 22), evaluated by this build.
struct PrintedNetwork {
  std::string problem;
  double largest_error = 0;  ///< On x = 0, 0.05, ..., 1.
  double loss = 0;
  double last_value = 0;  ///< y(1), which should be 2.
  /// Five digits of the same figures, computed without emden.
  double expected_error = 0;
  double expected_loss = 0;

  [[nodiscard]] bool as_expected() const;
};

[[nodiscard]] std::vector<PrintedNetwork> evaluate_printed_networks();

}  // namespace emden
