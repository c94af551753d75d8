#pragma once

#include <array>
#include <cstddef>

namespace emden {

/// Two above the highest order in an equation: a moving probe and a Jacobian each add one.
inline constexpr int max_derivative = 18;

/// Which derivatives are wanted, and where to put each.
struct Derivatives {
  std::array<double*, max_derivative + 1> out{};
  int highest = -1;

  void want(int order, double* room) {
    out.at(order) = room;
    highest = order > highest ? order : highest;
  }
  /// The same, for the points from `first` on.
  [[nodiscard]] Derivatives from(std::size_t first) const {
    Derivatives rest;
    for (int order = 0; order <= highest; ++order)
      if (out[order] != nullptr) rest.want(order, out[order] + first);
    return rest;
  }
};

}  // namespace emden
