#pragma once

#include <string>
#include <vector>

#include "suite/expr/graph.hpp"
#include "suite/expr/tokens.hpp"
#include "suite/expr/vocabulary.hpp"

namespace emden {

inline constexpr int most_nesting = 200;
inline constexpr int most_nested_integrals = 2;

/// What an expression may depend on.
enum class Role {
  number,     ///< Parameters.
  function,   ///< Parameters and the variable.
  condition,  ///< Parameters, and unknowns at stated points.
  equation,   ///< Everything.
};

/// A probe or an integral, and the code point at which it was written.
struct Mention {
  NodeId node;
  std::size_t offset;
};

struct Parsed {
  NodeId root = no_node;  ///< For a relation, its left side minus its right.
  std::string understood;
  std::vector<Mention> mentions;
};

/// These throw InputError, also for whatever could be read in two ways.
[[nodiscard]] Parsed parse_expression(const Text& text, Role role, const Vocabulary& names,
                                      Graph& graph);
/// One relation for each `=`: "y(0) = y(1) = 0, y'(0) = 1" holds three.
[[nodiscard]] std::vector<Parsed> parse_relations(const Text& text, Role role,
                                                  const Vocabulary& names, Graph& graph);

}  // namespace emden
