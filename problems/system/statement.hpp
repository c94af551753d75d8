#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "problems/language/lowering.hpp"

namespace emden {

/// An independent variable, and the ends of its interval.
struct WrittenAxis {
  std::string variable;
  Expression left;
  Expression right;
};

/// A measured value of an unknown.
struct Observation {
  int unknown;
  double x;
  double value;
};

/// Equations and conditions as they were written, with their parameters still open. One statement
/// gives a `System` for any values of those, and is not parsed again.
struct Statement {
  std::vector<WrittenAxis> axes;  ///< An evolution equation has two, and the second is time.
  std::vector<std::string> unknowns;
  std::vector<Parameter> parameters;
  Definitions definitions;
  std::vector<Expression> equations;
  std::vector<Expression> conditions;
  std::optional<Expression> weight;
  std::vector<std::optional<Expression>> history;  ///< For each unknown.
  std::vector<std::optional<Expression>> guess;
  /// Where an argument leaves the domain and no history covers it, the trial function is read
  /// there.
  bool may_extrapolate = false;

  /// The parameters that are to be found. Their definitions are only first values.
  std::vector<int> free;
  std::optional<int> eigenvalue;  ///< Likewise a parameter.
  std::vector<Parameter> outputs;
  std::vector<Observation> data;

  [[nodiscard]] bool has_guess() const {
    return std::ranges::any_of(guess, &std::optional<Expression>::has_value);
  }
  [[nodiscard]] bool is_unbounded() const {
    return axes[0].left.is_infinite() || axes[0].right.is_infinite();
  }
  /// Whether no one system says all of it, because something is to be found or an end to be cut.
  [[nodiscard]] bool is_open() const { return !free.empty() || eigenvalue || is_unbounded(); }
};

/// Parameters by their numbers, each with a value in place of its definition.
using Assignments = std::vector<std::pair<int, double>>;

/// Evaluates definitions that may stand in any order. Throws InputError if they form a circle.
[[nodiscard]] std::vector<Constant> parameter_values(std::span<const Parameter> parameters,
                                                     const Assignments& given = {});

}  // namespace emden
