#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace emden {

/// An independent variable and its interval.
struct Axis {
  std::string variable;
  double left = 0;
  double right = 1;
  double shift = 0;  ///< What has been taken off both ends.

  [[nodiscard]] double length() const { return right - left; }
  /// How far rounding may put a computed location outside.
  [[nodiscard]] double slack() const {
    return 1e-14 * (std::abs(shift) + std::max(std::abs(left), std::abs(right)));
  }
  /// Allows for an end such as pi/2 that was typed or printed with ten digits.
  [[nodiscard]] bool contains(double x) const {
    const double slack = is_bounded() ? 1e-9 * length() : 1e-9 * std::abs(x);
    return std::isfinite(x) && x >= left - slack && x <= right + slack;
  }
  /// Where distances are measured from: a finite end, or else 0.
  [[nodiscard]] double origin() const {
    return std::isfinite(left) ? left : std::isfinite(right) ? right : 0;
  }
  /// A system's axis always is, and a problem's or a solution's need not be.
  [[nodiscard]] bool is_bounded() const { return std::isfinite(length()); }
  /// `count` evenly spaced points for a table, ends included.
  [[nodiscard]] std::vector<double> even_points(int count) const {
    std::vector<double> x{left};
    // Dividing last gives 0.3 rather than 0.30000000000000004.
    for (int i = 1; i < count; ++i)
      x.push_back(i + 1 == count ? right : left + length() * i / (count - 1));
    return x;
  }
};

/// x = origin + scale s.
struct AxisMap {
  double origin = 0;
  double scale = 1;

  [[nodiscard]] double operator()(double s) const { return origin + scale * s; }
  [[nodiscard]] AxisMap inverse() const { return {-origin / scale, 1 / scale}; }
  [[nodiscard]] bool is_identity() const { return origin == 0 && scale == 1; }
};

/// The product of its axes. An ordinary equation has one, and an evolution equation has x and t.
struct Domain {
  std::vector<Axis> axes;
};

}  // namespace emden
