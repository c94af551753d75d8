#pragma once

#include <cstdint>

namespace emden {

enum class Op : std::uint8_t {
  // Leaves
  constant,
  variable,
  probe,
  integral,
  // Two operands
  add,
  subtract,
  multiply,
  divide,
  power,
  polygamma,  ///< Of order b, at a.
  // One operand
  negate,
  abs,
  sign,
  sqrt,
  exp,
  log,
  sin,
  cos,
  tan,
  sinh,
  cosh,
  tanh,
  asin,
  acos,
  atan,
  asinh,
  erf,
  erfc,
  gamma,
};

/// An operation on numbers. Outside its domain the result is NaN or infinite.
[[nodiscard]] double compute(Op op, double a, double b = 0);

}  // namespace emden
