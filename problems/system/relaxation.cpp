#include "problems/system/relaxation.hpp"

#include <cmath>

namespace emden {

NodeId relax_powers(System& system, NodeId residual) {
  Graph& graph = system.graph;
  return graph.rewrite(residual, [&](NodeId, NodeId id) {
    const Node node = graph[id];
    const double power = node.op == Op::sqrt    ? 0.5
                         : node.op == Op::power ? graph.number(node.b).value_or(0)
                                                : 0;
    if (power == std::round(power) || !graph.has_state(id)) return id;
    const bool is_absolute = graph[node.a].op == Op::abs;
    if (power > 0 && power < 1)
      system.cusps.push_back(
          {{graph, is_absolute ? graph[node.a].a : node.a}, Relation::Region::interior, {}});
    if (power < 0 && !is_absolute) return id;
    if (!is_absolute) system.radicands.push_back({{graph, node.a}, Relation::Region::interior, {}});
    return graph.apply(Op::signed_power, node.a, graph.constant(power));
  });
}

NodeId with_real_powers(Graph& graph, NodeId root, bool keeps_sign) {
  return graph.rewrite(root, [&](NodeId, NodeId id) {
    const Node node = graph[id];
    if (node.op == Op::integral)
      return graph.integral(with_real_powers(graph, node.c, keeps_sign), node.order, node.a,
                            node.b);
    if (!graph.has_state(id) || (node.op != Op::sqrt && node.op != Op::power)) return id;
    const NodeId exponent = node.op == Op::sqrt ? graph.constant(0.5) : node.b;
    const std::optional<double> power = graph.number(exponent);
    if (!power || power == std::round(*power)) return id;
    return keeps_sign ? graph.apply(Op::signed_power, node.a, exponent)
                      : graph.apply(Op::power, graph.apply(Op::abs, node.a), exponent);
  });
}

}  // namespace emden
