#pragma once

#include <span>
#include <vector>

#include "problems/language/expression.hpp"
#include "problems/language/graph.hpp"

namespace emden {

class Frame;

/// A computed constant, and how far rounding may have moved it, in units of roundoff.
struct Constant {
  double value = 0;
  double error = 0;

  bool operator==(const Constant& other) const { return value == other.value; }
};

/// What stands where an equation may hold an impulse: a bracket's derivative, or a delta.
struct Impulse {
  NodeId inside;  ///< The bracket, or the delta's argument.
  bool is_delta;
  std::size_t offset;
};

/// What an expression leaves open.
struct Bindings {
  std::span<const Constant> parameters;
  const Definitions* definitions = nullptr;
  double left = 0;  ///< Where Caputo derivatives start, and histories end.
  bool evolves = false;

  /// For a classical solver, which gets the same function written for accuracy:
  /// - Its variable is x - `origin`, and constants are gathered so that this loses no digits.
  /// - A constant that has cancelled stays in the graph, with its error.
  /// - An unknown at another point is its history wherever that point lies left of the domain.
  bool classical = false;
  double origin = 0;
  std::span<const NodeId> histories = {};  ///< For each unknown; may be `no_node`.

  /// If set, impulse number k is not worked out, but stands as unknown number `first_impulse` + k.
  /// In an evolution equation, only brackets that may jump in x count, each with all its
  /// derivatives.
  std::vector<Impulse>* impulses = nullptr;
  int first_impulse = 0;

  const Frame* frame = nullptr;  ///< Needed if a constant is sought, or an end is infinite.
};

/// A probe or an integral, and the code point at which it was written.
struct Mention {
  NodeId node;
  std::size_t offset;
};

struct Lowered {
  NodeId root = no_node;
  std::vector<Mention> mentions;
  bool has_impulses = false;  ///< A bracket is differentiated, or there is a delta.
  /// It has a delta, or differentiates a jump in x, so no smooth function solves it.
  bool is_rough = false;
  /// A sought constant stands where only a number can, and has been taken at its first value.
  bool is_frozen = false;
};

/// Adds an expression to a graph, with the parameters' values put in, brackets differentiated,
/// Caputo derivatives written as integrals, and deltas as the 0 that they are almost everywhere.
/// Throws InputError for what has no value.
[[nodiscard]] Lowered lower(const Expression& expression, const Bindings& bindings, Graph& graph);

/// The value of an expression that holds only numbers and parameters.
[[nodiscard]] Constant constant_value(const Expression& expression,
                                      std::span<const Constant> parameters);

}  // namespace emden
