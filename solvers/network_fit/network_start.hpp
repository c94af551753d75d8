#pragma once

#include <string>
#include <vector>

#include "core/seed.hpp"
#include "solvers/network_fit/weighted_loss.hpp"

namespace emden {

struct NetworkStart {
  std::string activation;
  std::vector<double> weights;  ///< As WeightedLoss takes them.
};

/// Draws several hidden layers, fits each one's outer weights to `near`, and takes the best.
/// `number` counts the starts from 0.
[[nodiscard]] NetworkStart draw_start(const Piecewise& near, const ErrorMap& map, int neurons,
                                      int number, Random& random);

}  // namespace emden
