#pragma once

#include <cstddef>
#include <span>

#include "suite/expr/op.hpp"

namespace emden {

inline constexpr std::size_t most_lanes = 8;

/// The room that `count` values need, as vector code reads and writes whole vectors.
[[nodiscard]] constexpr std::size_t padded(std::size_t count) {
  return (count + most_lanes - 1) / most_lanes * most_lanes;
}

/// out[i] = op(a[i], b[i]) for i < count, on padded arrays. Two ops move values instead:
///
///   probe:     out[to[i]]  = a[from[i]]
///   integral:  out[i]      = the sum of a[k] over from[i] <= k < from[i + 1]
struct Instruction {
  Op op = Op::add;
  int exponent = 0;  ///< If not 0, a power is this whole one, by multiplication.
  std::size_t count = 0;
  double* out = nullptr;
  const double* a = nullptr;
  const double* b = nullptr;
  const int* from = nullptr;
  const int* to = nullptr;
};

void execute(std::span<const Instruction> instructions);

}  // namespace emden
