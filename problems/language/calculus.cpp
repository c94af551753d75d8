#include "problems/language/calculus.hpp"

#include <algorithm>
#include <numbers>
#include <unordered_map>

namespace emden {
namespace {

// Lets the rules below read like mathematics.
struct Term {
  Graph* graph;
  NodeId id;

  [[nodiscard]] Term number(double value) const { return {graph, graph->constant(value)}; }
  [[nodiscard]] Term with(Op op, NodeId other = no_node) const {
    return {graph, graph->apply(op, id, other)};
  }
  Term operator-() const { return with(Op::negate); }
  Term operator+(Term other) const { return with(Op::add, other.id); }
  Term operator-(Term other) const { return with(Op::subtract, other.id); }
  Term operator*(Term other) const { return with(Op::multiply, other.id); }
  Term operator/(Term other) const { return with(Op::divide, other.id); }
};

// The derivative of node `id` by its first or second operand.
Term partial(Graph& graph, NodeId id, bool by_first) {
  const Node node = graph[id];
  const Term f{&graph, id};
  const Term a{&graph, node.a};
  const Term b{&graph, node.b};
  const Term one = f.number(1);
  const auto bell = [&] {
    return f.number(2 * std::numbers::inv_sqrtpi) * (-(a * a)).with(Op::exp);
  };
  // clang-format off
  switch (node.op) {
    case Op::probe: return {&graph, graph.probe(node.unknown, node.order + 1, node.a)};
    case Op::add: return one;
    case Op::subtract: return by_first ? one : -one;
    case Op::multiply: return by_first ? b : a;
    case Op::divide: return by_first ? one / b : -(f / b);
    case Op::power: return by_first ? b * a.with(Op::power, (b - one).id) : f * a.with(Op::log);
    case Op::polygamma: return a.with(Op::polygamma, (b + one).id);
    case Op::negate: return -one;
    case Op::abs: return a.with(Op::sign);
    case Op::sqrt: return f.number(0.5) / f;
    case Op::exp: return f;
    case Op::log: return one / a;
    case Op::sin: return a.with(Op::cos);
    case Op::cos: return -a.with(Op::sin);
    case Op::tan: return one + f * f;
    case Op::sinh: return a.with(Op::cosh);
    case Op::cosh: return a.with(Op::sinh);
    case Op::tanh: return one - f * f;
    case Op::asin: return one / (one - a * a).with(Op::sqrt);
    case Op::acos: return -one / (one - a * a).with(Op::sqrt);
    case Op::atan: return one / (one + a * a);
    case Op::asinh: return one / (one + a * a).with(Op::sqrt);
    case Op::erf: return bell();
    case Op::erfc: return -bell();
    case Op::gamma: return f * a.with(Op::polygamma, f.number(0).id);
    default: return f.number(0);
  }
  // clang-format on
}

}  // namespace

NodeId differentiate(Graph& graph, NodeId root) {
  const NodeId zero = graph.constant(0);
  std::unordered_map<NodeId, NodeId> derivative{{no_node, zero}};
  for (const NodeId id : graph.steps(root)) {
    const Node node = graph[id];
    Term sum{&graph, node.op == Op::variable && node.order == 0 ? graph.constant(1) : zero};
    for (const bool first : {true, false}) {
      const NodeId inner = derivative.at(first ? node.a : node.b);
      if (inner != zero) sum = sum + partial(graph, id, first) * Term{&graph, inner};
    }
    derivative[id] = sum.id;
  }
  return derivative.at(root);
}

Formula::Formula(Graph& graph, NodeId root) : value(root), value_steps(graph.steps(root)) {
  const NodeId zero = graph.constant(0);
  std::unordered_map<NodeId, NodeId> adjoint{{root, graph.constant(1)}};
  std::vector<NodeId> slopes;
  for (auto step = value_steps.rbegin(); step != value_steps.rend(); ++step) {
    if (!graph.has_state(*step)) continue;
    const Node node = graph[*step];
    const Term slope{&graph, adjoint.at(*step)};
    if (node.op == Op::probe || node.op == Op::integral) {
      inputs.push_back({*step, slope.id, {}});
      if (node.op == Op::integral) inputs.back().integrand.emplace_back(graph, node.c);
      slopes.push_back(slope.id);
    }
    for (const bool first : {true, false}) {
      const NodeId operand = first ? node.a : node.b;
      if (operand == no_node || !graph.has_state(operand)) continue;
      NodeId& sum = adjoint.try_emplace(operand, zero).first->second;
      sum = (slope * partial(graph, *step, first)).with(Op::add, sum).id;
    }
  }
  slope_steps = graph.steps(slopes);
}

bool Formula::is_linear(const Graph& graph) const {
  return std::ranges::none_of(inputs,
                              [&](const Input& input) { return graph.has_state(input.slope); });
}

}  // namespace emden
