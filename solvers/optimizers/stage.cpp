#include "solvers/optimizers/stage.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace emden {

std::string_view to_string(StageKind kind) {
  return kind == StageKind::global ? "global" : "local";
}

std::string_view to_string(Stop stop) {
  constexpr std::array names{"budget", "iterations", "converged", "stalled", "failed"};
  return names.at(static_cast<std::size_t>(stop));
}

void require_dense_size(const Objective& objective) {
  if (objective.weight_count() > max_dense_weights) {
    throw std::length_error(
        fmt::format("it keeps a dense matrix, so it takes at most {} weights, not {}",
                    max_dense_weights, objective.weight_count()));
  }
}

}  // namespace emden
