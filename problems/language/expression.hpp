#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "problems/language/graph.hpp"
#include "problems/language/vocabulary.hpp"

namespace emden {

/// Where a code point of an expression stands in the user's file.
using Locate = std::function<Position(std::size_t offset)>;

/// One step of an expression in postfix order: it takes its operands off a stack, and leaves its
/// value there.
struct Symbol {
  enum class Kind {
    number,     ///< `value`.
    parameter,  ///< Parameter number `index`.
    variable,   ///< x if `index` is 0, and else the variable of the integral nested that deep.
    unknown,    ///< Derivative `order` of unknown number `index`. Operand: the location.
    partial,    ///< The same with a `time_order`. Operands: the location and the time.
    time,       ///< An evolution equation's second variable.
    infinity,   ///< The domain's left end if `value` is negative, and else its right end.
    negation,
    binary,      ///< `op` of two operands.
    function,    ///< Number `index` of `functions()`, of `order` operands.
    delta,       ///< Dirac's, of one operand.
    table,       ///< Table number `index`, at one operand.
    definition,  ///< Definition number `index`. Operands: the location, and the time if `order`
                 ///< is 1.
    derivative,  ///< Derivative `order` of a bracket, by variable `index`.
    caputo,      ///< Operands: an unknown and the order, which starts at code point `index`.
    integral,    ///< Over variable `index`. Operands: the integrand and the two limits.
  };

  Kind kind = Kind::number;
  std::size_t offset = 0;  ///< The code point at which it was written.
  int index = 0;
  int order = 0;
  Op op = Op::constant;
  double value = 0;
  int time_order = 0;
};

/// An expression as it was written. Nothing in it is simplified, and parameters are still names,
/// so it serves for any of their values.
struct Expression {
  std::vector<Symbol> postfix;  ///< For a relation, its left side minus its right.
  std::string understood;       ///< Text that reads back as the same.
  Locate locate;
  Contents contents;

  [[nodiscard]] bool is_infinite() const {
    return postfix.size() == 1 && postfix[0].kind == Symbol::Kind::infinity;
  }
};

/// A named constant. Its definition may use the other parameters.
struct Parameter {
  std::string name;
  Expression definition;
};

/// Data as a function, linear between its points. Two points at one x make a jump.
struct DataTable {
  DataTable(std::string table_name, std::vector<double> points, std::vector<double> values);

  std::string name;
  std::vector<double> x;  ///< Rising.
  std::vector<double> y;
  bool jumps = false;
  /// The ends of the intervals. The outermost two intervals lie outside the data.
  NumberList ends;
  /// For each interval, a point of its line.
  NumberList start_x, start_y;
  NumberList slopes;    ///< NaN outside the data.
  NumberList extended;  ///< The same, with the outermost lines continued.
};

/// What a problem's own names stand for, besides its parameters.
struct Definitions {
  std::vector<Expression> expressions;
  std::vector<DataTable> tables;

  /// The one whose intervals have these ends.
  [[nodiscard]] const DataTable& table_with(std::span<const double> ends) const {
    return *std::ranges::find(tables, ends.data(),
                              [](const DataTable& table) { return table.ends->data(); });
  }
};

/// The order of a derivative that was written at `offset`. Throws InputError past `max_order`.
int checked_order(double order, const Locate& locate, std::size_t offset);

}  // namespace emden
