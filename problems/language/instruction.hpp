#pragma once

#include <cstddef>
#include <span>

#include "core/numerics/lanes.hpp"
#include "problems/language/op.hpp"

namespace emden {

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
