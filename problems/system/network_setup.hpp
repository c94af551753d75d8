#pragma once

#include <string>

namespace emden {

inline constexpr int max_neurons = 1000;
inline constexpr int max_points = 10'000;

/// A network in the papers' form, and the papers' grid a + h, a + 2h, ..., b of `points` points.
struct NetworkSetup {
  std::string activation = "tanh";
  int neurons = 10;  ///< For each unknown.
  int points = 20;
};

}  // namespace emden
