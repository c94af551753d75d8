#include "core/numerics/chebyshev.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace emden {

void add_chebyshev_series(std::span<const double> series, std::span<const double> s,
                          double* values) {
  const std::size_t count = s.size();
  std::array<double, chebyshev_batch> next;
  std::array<double, chebyshev_batch> after;
  std::fill_n(next.begin(), count, 0.0);
  std::fill_n(after.begin(), count, 0.0);
  for (std::size_t k = series.size() - 1; k > 0; --k) {
    for (std::size_t i = 0; i < count; ++i) {
      const double here = 2 * s[i] * next[i] + (series[k] - after[i]);
      after[i] = next[i];
      next[i] = here;
    }
  }
  for (std::size_t i = 0; i < count; ++i) values[i] += s[i] * next[i] + (series[0] - after[i]);
}

void differentiate_chebyshev_series(std::vector<double>& series) {
  double next = 0;
  double after = 0;
  for (std::size_t k = series.size() - 1; k > 0; --k) {
    const double here = after + 2 * static_cast<double>(k) * series[k];
    series[k] = next;
    after = next;
    next = here;
  }
  series[0] = next / 2;
  series.pop_back();
}

std::vector<double> chebyshev_points(int count) {
  std::vector<double> s(count);
  for (int i = 0; i < count; ++i) s[i] = std::cos(std::numbers::pi * (i + 0.5) / count);
  return s;
}

Eigen::RowVectorXd chebyshev_functional(int count, int degree) {
  Eigen::RowVectorXd row(count);
  for (int i = 0; i < count; ++i)
    row[i] = std::cos(std::numbers::pi * (degree * (2 * i + 1) % (4 * count)) / (2 * count));
  return row * (degree == 0 ? 1.0 : 2.0) / count;
}

}  // namespace emden
