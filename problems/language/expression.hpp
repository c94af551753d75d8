#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "problems/language/op.hpp"

namespace emden {

/// Where a code point of an expression stands in the user's file.
using Locate = std::function<Position(std::size_t offset)>;

/// One step of an expression in postfix order: it takes its operands off a stack, and leaves its
/// value there.
struct Symbol {
  enum class Kind {
    number,      ///< `value`.
    parameter,   ///< Parameter number `index`.
    variable,    ///< x if `index` is 0, and else the variable of the integral nested that deep.
    unknown,     ///< Derivative `order` of unknown number `index`. Operand: the location.
    unary,       ///< `op` of one operand.
    binary,      ///< `op` of two.
    function,    ///< Function number `index` of the vocabulary, of one operand.
    derivative,  ///< Derivative `order` of a bracket.
    caputo,      ///< Operands: an unknown and the order, which starts at code point `index`.
    integral,    ///< Over variable `index`. Operands: the integrand and the two limits.
  };

  Kind kind = Kind::number;
  std::size_t offset = 0;  ///< The code point at which it was written.
  int index = 0;
  int order = 0;
  Op op = Op::constant;
  double value = 0;
};

/// An expression as it was written. Nothing in it is simplified, and parameters are still names,
/// so it serves for any of their values.
struct Expression {
  std::vector<Symbol> postfix;  ///< For a relation, its left side minus its right.
  std::string understood;       ///< Text that reads back as the same.
  Locate locate;
};

/// The order of a derivative that was written at `offset`. Throws InputError past `max_order`.
int checked_order(double order, const Locate& locate, std::size_t offset);

}  // namespace emden
