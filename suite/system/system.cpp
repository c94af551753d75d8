#include "suite/system/system.hpp"

#include <algorithm>
#include <cmath>

namespace emden {

double System::slack() const { return 1e-14 * std::max(std::abs(left), std::abs(right)); }

void add_equation(System& system, NodeId residual) {
  Graph& graph = system.graph;
  system.equations.emplace_back(graph, graph.apply(Op::multiply, system.weight, residual));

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
      if (std::ranges::none_of(base.inputs, [&](const Formula::Input& input) {
            return graph.has_state(input.slope);
          }))
        system.cusps.push_back(std::move(base));
    }
    if (power <= 0 || power == std::round(power) || graph[a].op == Op::abs) {
      relaxed[id] = graph.apply(node.op, a, b);
      continue;
    }
    system.radicands.emplace_back(graph, a);
    relaxed[id] = graph.apply(Op::multiply, graph.apply(Op::sign, a),
                              graph.apply(node.op, graph.apply(Op::abs, a), b));
  }
  system.relaxed.emplace_back(graph, relaxed.at(residual));
}

}  // namespace emden
