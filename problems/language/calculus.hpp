#pragma once

#include <vector>

#include "problems/language/graph.hpp"

namespace emden {

/// d root / dx, with the chain rule through probes. `root` must hold no integral.
[[nodiscard]] NodeId differentiate(Graph& graph, NodeId root);

/// An expression, with its exact derivative by each probe and integral that it holds.
struct Formula {
  struct Input {
    NodeId leaf = no_node;
    NodeId slope = no_node;
    std::vector<Formula> integrand;  ///< One for an integral, none for a probe.
  };

  Formula(Graph& graph, NodeId root);

  /// Whether no slope depends on an unknown. Integrands are not entered.
  [[nodiscard]] bool is_linear(const Graph& graph) const;

  NodeId value;
  std::vector<Input> inputs;
  std::vector<NodeId> value_steps;
  std::vector<NodeId> slope_steps;
};

}  // namespace emden
