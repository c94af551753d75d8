#include "problems/system/relaxation.hpp"

#include <cmath>
#include "problems/language/term.hpp"

namespace emden {

namespace {

// The exponent, if the node is such a power of the solution, and else 0.
double fractional_power(const Graph& graph, NodeId id) {
  const Node node = graph[id];
  const double power = node.op == Op::sqrt    ? 0.5
                       : node.op == Op::power ? graph.number(node.b).value_or(0)
                                              : 0;
  return power == std::round(power) || !graph.has_state(id) ? 0 : power;
}

}  // namespace

NodeId relax_powers(System& system, NodeId residual) {
  Graph& graph = system.graph;
  return graph.rewrite(residual, [&](NodeId, NodeId id) {
    const Node node = graph[id];
    const double power = fractional_power(graph, id);
    if (power == 0) return id;
    const bool is_absolute = graph[node.a].op == Op::abs;
    if (power > 0 && power < 1)
      system.cusps.push_back(
          {{graph, is_absolute ? graph[node.a].a : node.a}, Relation::Region::interior, {}});
    if (power < 0 && !is_absolute) return id;
    if (!is_absolute) system.radicands.push_back({{graph, node.a}, Relation::Region::interior, {}});
    return graph.apply(Op::signed_power, node.a, graph.constant(power));
  });
}

RealPowers with_real_powers(Graph& graph, NodeId root) {
  Term deficit{&graph, graph.constant(0)};
  const NodeId value = graph.rewrite(root, [&](NodeId, NodeId id) {
    const Node node = graph[id];
    if (node.op == Op::integral) {
      const RealPowers inner = with_real_powers(graph, node.c);
      if (graph.has_state(inner.deficit))
        deficit =
            deficit +
            Term{&graph, graph.integral(inner.deficit, node.order, node.a, node.b)}.with(Op::abs);
      return graph.integral(inner.value, node.order, node.a, node.b);
    }
    const double power = fractional_power(graph, id);
    if (power == 0) return id;
    const Term radicand{&graph, node.a};
    deficit = deficit + radicand.with(Op::abs) - radicand;
    return graph.apply(Op::signed_power, node.a, graph.constant(power));
  });
  return {value, deficit.id};
}

}  // namespace emden
