#include "problems/language/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "problems/language/calculus.hpp"
#include "problems/language/vocabulary.hpp"

namespace emden {
namespace {

class Lowering {
 public:
  Lowering(const Expression& expression, const Bindings& bindings, Graph& graph)
      : expression_(expression), bindings_(bindings), graph_(graph) {}

  Lowered run() {
    for (const Symbol& symbol : expression_.postfix) {
      const NodeId node = node_for(symbol);
      if (!std::isfinite(graph_.number(node).value_or(0)))
        fail(symbol.offset, "this has no finite value",
             "Check for a division by zero or a negative root.");
      stack_.push_back(node);
    }
    return {stack_.back(), std::move(mentions_)};
  }

 private:
  [[noreturn]] void fail(std::size_t offset, std::string_view cause,
                         std::string_view remedy = {}) const {
    throw InputError(expression_.locate(offset), cause, remedy);
  }

  NodeId pop() {
    const NodeId top = stack_.back();
    stack_.pop_back();
    return top;
  }

  NodeId mention(const Symbol& symbol, NodeId node) {
    mentions_.push_back({node, symbol.offset});
    return node;
  }

  NodeId node_for(const Symbol& symbol) {
    // clang-format off
    switch (symbol.kind) {
      case Symbol::Kind::number: return graph_.constant(symbol.value);
      case Symbol::Kind::parameter: return graph_.constant(bindings_.parameters[symbol.index]);
      case Symbol::Kind::variable: return graph_.variable(symbol.index);
      case Symbol::Kind::unknown: return mention(symbol, graph_.probe(symbol.index, symbol.order, pop()));
      case Symbol::Kind::unary: return graph_.apply(symbol.op, pop());
      case Symbol::Kind::binary: return binary(symbol);
      case Symbol::Kind::function: return call_function(graph_, symbol.index, pop());
      case Symbol::Kind::derivative: return derivative(symbol);
      case Symbol::Kind::caputo: return caputo(symbol);
      case Symbol::Kind::integral: return integral(symbol);
    }
    // clang-format on
    return no_node;
  }

  NodeId binary(const Symbol& symbol) {
    const NodeId right = pop();
    if (symbol.op == Op::divide && graph_.number(right) == 0)
      fail(symbol.offset, "division by zero");
    return graph_.apply(symbol.op, pop(), right);
  }

  NodeId integral(const Symbol& symbol) {
    const NodeId high = pop();
    const NodeId low = pop();
    return mention(symbol, graph_.integral(pop(), symbol.index, low, high));
  }

  NodeId derivative(const Symbol& symbol) {
    NodeId bracket = pop();
    if (std::ranges::any_of(graph_.steps(bracket),
                            [&](NodeId id) { return graph_[id].op == Op::integral; }))
      fail(symbol.offset, "a bracket with an integral cannot be differentiated",
           "Write the derivative out.");
    for (int i = 0; i < symbol.order; ++i) bracket = differentiate(graph_, bracket);
    for (const NodeId id : graph_.steps(bracket))
      if (graph_[id].op == Op::probe)
        checked_order(graph_[id].order, expression_.locate, symbol.offset);
    return bracket;
  }

  // D^alpha y = integral of y^(n)(t) (x - t)^(n - alpha - 1) / gamma(n - alpha), n = ceil(alpha).
  NodeId caputo(const Symbol& symbol) {
    const double alpha = graph_.number(pop()).value_or(0);
    const Node probe = graph_[pop()];
    const NodeId x = graph_.variable();
    if (probe.op != Op::probe || probe.a != x)
      fail(symbol.offset, "caputo takes an unknown itself", "Write caputo(y, 0.5).");
    if (alpha <= 0) {
      fail(symbol.index, "the order of caputo is not a positive number",
           "For a fractional integral, write integral((x - t)^(a - 1)*y(t), t, 0, x)/gamma(a).");
    }
    const double whole = std::ceil(alpha - 1e-12 * alpha);
    const int order = checked_order(whole + probe.order, expression_.locate, symbol.index);
    if (whole - alpha < 1e-12 * alpha) return graph_.probe(probe.unknown, order, x);

    const NodeId t = graph_.variable(1);
    const NodeId kernel = graph_.apply(Op::power, graph_.apply(Op::subtract, x, t),
                                       graph_.constant(whole - alpha - 1));
    const NodeId integrand =
        graph_.apply(Op::multiply, kernel, graph_.probe(probe.unknown, order, t));
    const NodeId memory =
        mention(symbol, graph_.integral(integrand, 1, graph_.constant(bindings_.left), x));
    return graph_.apply(Op::divide, memory, graph_.constant(std::tgamma(whole - alpha)));
  }

  const Expression& expression_;
  const Bindings& bindings_;
  Graph& graph_;
  std::vector<NodeId> stack_;
  std::vector<Mention> mentions_;
};

}  // namespace

Lowered lower(const Expression& expression, const Bindings& bindings, Graph& graph) {
  return Lowering(expression, bindings, graph).run();
}

double constant_value(const Expression& expression, std::span<const double> parameters) {
  Graph graph;
  const NodeId root = lower(expression, {parameters}, graph).root;
  return graph[root].value;
}

}  // namespace emden
