#pragma once

#include <span>
#include <vector>

#include "problems/language/expression.hpp"
#include "problems/language/graph.hpp"

namespace emden {

/// The numbers that an expression leaves open.
struct Bindings {
  std::span<const double> parameters;
  double left = 0;  ///< Where Caputo derivatives start.
};

/// A probe or an integral, and the code point at which it was written.
struct Mention {
  NodeId node;
  std::size_t offset;
};

struct Lowered {
  NodeId root = no_node;
  std::vector<Mention> mentions;
};

/// Adds an expression to a graph, with the parameters' values put in, brackets differentiated and
/// Caputo derivatives written as integrals. Throws InputError for what has no value.
[[nodiscard]] Lowered lower(const Expression& expression, const Bindings& bindings, Graph& graph);

/// The value of an expression that holds only numbers and parameters.
[[nodiscard]] double constant_value(const Expression& expression,
                                    std::span<const double> parameters);

}  // namespace emden
