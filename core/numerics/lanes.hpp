#pragma once

#include <cstddef>

namespace emden {

inline constexpr std::size_t max_lanes = 8;

/// The room that `count` values need, as vector code reads and writes whole vectors.
[[nodiscard]] constexpr std::size_t padded(std::size_t count) {
  return (count + max_lanes - 1) / max_lanes * max_lanes;
}

}  // namespace emden
