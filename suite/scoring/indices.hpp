#pragma once

#include <span>
#include <string_view>

namespace emden {

/// What the papers' indices see of one run, on the points of the paper's table.
struct Fit {
  double loss = 0;
  std::span<const double> exact;
  std::span<const double> errors;  ///< exact - approximate
};

/// A measure of one run; smaller is better.
struct Index {
  std::string_view name;
  std::string_view definition;
  double (*of)(const Fit&);
};

/// Fitness, MAD, RMSE, MSE, TIC, ENSE and EVAF.
[[nodiscard]] std::span<const Index> all_indices();
/// By its name in any case; null if there is none.
[[nodiscard]] const Index* find_index(std::string_view name);

}  // namespace emden
