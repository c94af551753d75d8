#include "problems/system/relaxation.hpp"

#include <cmath>

namespace emden {

NodeId relax_powers(System& system, NodeId residual) {
  Graph& graph = system.graph;
  std::unordered_map<NodeId, NodeId> relaxed{{no_node, no_node}};
  for (const NodeId id : graph.steps(residual)) {
    const Node node = graph[id];
    relaxed[id] = id;
    if (node.op < Op::add || !graph.has_state(id)) continue;
    const NodeId a = relaxed.at(node.a);
    const NodeId b = relaxed.at(node.b);
    const double power = node.op == Op::sqrt    ? 0.5
                         : node.op == Op::power ? graph.number(b).value_or(0)
                                                : 0;
    if (power > 0 && power < 1) {
      Formula base(graph, graph[a].op == Op::abs ? graph[a].a : a);
      if (base.is_linear(graph))
        system.cusps.push_back({std::move(base), Relation::Region::interior, {}});
    }
    if (power <= 0 || power == std::round(power) || graph[a].op == Op::abs) {
      relaxed[id] = graph.apply(node.op, a, b);
      continue;
    }
    system.radicands.push_back({{graph, a}, Relation::Region::interior, {}});
    relaxed[id] = graph.apply(Op::multiply, graph.apply(Op::sign, a),
                              graph.apply(node.op, graph.apply(Op::abs, a), b));
  }
  return relaxed.at(residual);
}

}  // namespace emden
