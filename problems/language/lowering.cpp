#include "problems/language/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include <array>
#include "problems/language/calculus.hpp"
#include "problems/language/frame.hpp"
#include "problems/language/operand.hpp"

namespace emden {
namespace {

class Lowering {
 public:
  // The definitions that have been lowered, by their number, location and time.
  using Made = std::map<std::array<int, 3>, Operand>;

  Lowering(const Expression& expression, const Bindings& bindings, Graph& graph, Lowered& out,
           Made& made)
      : expression_(expression),
        bindings_(bindings),
        graph_(graph),
        out_(out),
        made_(made),
        x_(variable(0)),
        t_{bindings.evolves ? graph.variable(time_level) : no_node} {}

  Operand run() {
    for (const Symbol& symbol : expression_.postfix) {
      stack_.push_back(operand_for(symbol));
      if (!std::isfinite(graph_.number(stack_.back().node).value_or(0)))
        fail(symbol.offset, "this has no finite value",
             "Check for a division by zero or a negative root.");
    }
    return stack_.back();
  }

 private:
  [[noreturn]] void fail(std::size_t offset, std::string_view cause,
                         std::string_view remedy = {}) const {
    throw InputError(expression_.locate(offset), cause, remedy);
  }

  Operand pop() {
    const Operand top = stack_.back();
    stack_.pop_back();
    return top;
  }
  Term term(const Operand& operand) { return {&graph_, node_of(graph_, operand)}; }
  [[nodiscard]] bool moves() const {
    return bindings_.frame != nullptr && bindings_.frame->moves();
  }
  Operand variable(int level) {
    if (moves()) return bindings_.frame->x_at(graph_.variable(level));
    return {graph_.variable(level), bindings_.origin, bindings_.origin != 0};
  }
  // What `order` derivatives by the graph's variable make, by x.
  NodeId by_x(NodeId derivative, double order) {
    if (!moves()) return derivative;
    return graph_.apply(Op::divide, derivative,
                        graph_.apply(Op::power, bindings_.frame->scale(), graph_.constant(order)));
  }
  NodeId frozen(NodeId id) {
    if (bindings_.frame == nullptr) return id;
    const NodeId fixed = bindings_.frame->frozen(id);
    out_.is_frozen |= fixed != id;
    return fixed;
  }
  // A value of x, in the graph's own variable.
  NodeId location(const Operand& x) {
    if (moves()) return bindings_.frame->location_of(node_of(graph_, x));
    const Operand origin{.node = graph_.constant(bindings_.origin),
                         .gathers = bindings_.origin != 0};
    return node_of(graph_, combined(graph_, Op::subtract, x, origin, false));
  }

  NodeId mention(const Symbol& symbol, NodeId node) {
    out_.mentions.push_back({node, used_at_.value_or(symbol.offset)});
    return node;
  }

  Operand operand_for(const Symbol& symbol) {
    // clang-format off
    switch (symbol.kind) {
      case Symbol::Kind::number: return {graph_.constant(symbol.value)};
      case Symbol::Kind::parameter: return parameter(symbol);
      case Symbol::Kind::infinity: return infinity(symbol);
      case Symbol::Kind::variable: return symbol.index == 0 ? x_ : variable(symbol.index);
      case Symbol::Kind::time: return t_;
      case Symbol::Kind::unknown: case Symbol::Kind::partial: return {unknown(symbol)};
      case Symbol::Kind::negation: return combined(graph_, Op::subtract, {graph_.constant(0)}, pop(), false);
      case Symbol::Kind::binary: return binary(symbol);
      case Symbol::Kind::function: return call(symbol);
      case Symbol::Kind::delta: return {delta(symbol)};
      case Symbol::Kind::table: return table(symbol);
      case Symbol::Kind::definition: return definition(symbol);
      case Symbol::Kind::derivative: return bindings_.evolves ? partial_derivative(symbol) : derivative(symbol);
      case Symbol::Kind::caputo: return {caputo(symbol)};
      case Symbol::Kind::integral: return {integral(symbol)};
    }
    // clang-format on
    return {};
  }

  Operand parameter(const Symbol& symbol) {
    if (const Frame* frame = bindings_.frame) {
      if (frame->constant(symbol.index) != no_node) return {frame->constant(symbol.index)};
      if (const Expression* derivation = frame->derivation(symbol.index))
        return expanded(*derivation, {-1 - symbol.index, 0, 0}, symbol, x_, t_);
    }
    const Constant& known = bindings_.parameters[symbol.index];
    return {.node = graph_.constant(known.value), .error = known.error};
  }

  // The place at which the domain is cut.
  Operand infinity(const Symbol& symbol) {
    const int side = symbol.value < 0 ? 0 : 1;
    if (bindings_.frame == nullptr || !bindings_.frame->is_infinite(side))
      fail(symbol.offset, fmt::format("the domain does not reach {}inf", side == 0 ? "-" : ""));
    const double end = bindings_.frame->end(side);
    return moves() ? bindings_.frame->x_at(graph_.constant(end))
                   : Operand{graph_.constant(end + bindings_.origin)};
  }

  Operand binary(const Symbol& symbol) {
    const Operand right = pop();
    if (symbol.op == Op::divide && graph_.number(right.node) == 0)
      fail(symbol.offset, "division by zero");
    return combined(graph_, symbol.op, pop(), right, bindings_.classical);
  }

  Operand call(const Symbol& symbol) {
    const Function& function = functions()[symbol.index];
    const std::vector<Operand> arguments(stack_.end() - symbol.order, stack_.end());
    stack_.resize(stack_.size() - arguments.size());
    std::vector<Term> terms;
    Operand result;
    bool is_constant = true;
    for (const Operand& argument : arguments) {
      terms.push_back(term(argument));
      is_constant &= graph_.number(argument.node).has_value();
      result.smoothness = std::min(result.smoothness, argument.smoothness);
    }
    if (function.has_order) terms[0].id = frozen(terms[0].id);
    if (function.has_order && !(std::abs(graph_.number(terms[0].id).value_or(HUGE_VAL)) <= 1000))
      fail(symbol.offset,
           fmt::format("the order of {} must be a constant, of at most 1000", function.name),
           fmt::format("Write {}.", function.usage));
    result.node = function.build(terms).id;
    if (is_constant) {
      result.error = error_of_call(graph_, function, arguments, graph_[result.node].value);
    } else if (!graph_.has_state(terms[0].id)) {
      result.smoothness = std::min<int>(result.smoothness, function.smoothness);
    }
    return result;
  }

  Operand table(const Symbol& symbol) {
    const DataTable& data = bindings_.definitions->tables[symbol.index];
    const Operand argument = pop();
    const Term x = term(argument);
    if (const auto at = graph_.number(x.id);
        at && (*at < (*data.ends)[1] || *at > data.ends->end()[-2]))
      fail(symbol.offset, fmt::format("the table {} covers [{}, {}], and is read at {}", data.name,
                                      data.x.front(), data.x.back(), *at));
    const bool moves = graph_.has_state(x.id);
    const Term interval = x.with(Op::interval, data.ends);
    // A network that is being trained may stray outside the data.
    const Term slope =
        interval.with(Op::lookup, moves && !bindings_.classical ? data.extended : data.slopes);
    const Term value = interval.with(Op::lookup, data.start_y) +
                       slope * (x - interval.with(Op::lookup, data.start_x));
    return {.node = value.id,
            .smoothness = std::min<int>(argument.smoothness, moves        ? smooth
                                                             : data.jumps ? jumps
                                                                          : kinked)};
  }

  Operand definition(const Symbol& symbol) {
    const Operand time = symbol.order == 1 ? pop() : t_;
    const Operand at = pop();
    return expanded(bindings_.definitions->expressions[symbol.index],
                    {symbol.index, node_of(graph_, at), time.node}, symbol, at, time);
  }

  Operand expanded(const Expression& meaning, const Made::key_type& key, const Symbol& symbol,
                   const Operand& at, const Operand& time) {
    if (const auto known = made_.find(key); known != made_.end()) return known->second;
    if (made_.size() > max_nodes)
      fail(symbol.offset, "these definitions are taken at too many points");
    Lowering inner(meaning, bindings_, graph_, out_, made_);
    inner.x_ = at;
    inner.t_ = time;
    inner.used_at_ = used_at_.value_or(symbol.offset);
    return made_[key] = inner.run();
  }

  NodeId unknown(const Symbol& symbol) {
    const NodeId time = symbol.kind == Symbol::Kind::partial ? term(pop()).id : no_node;
    const NodeId at = location(pop());
    const Term probe{&graph_, mention(symbol, graph_.probe(symbol.index, symbol.order, at,
                                                           symbol.time_order, time))};
    // What may reach back into the history.
    const Term late{&graph_, time == no_node ? at : time};
    if (bindings_.histories.empty() || bindings_.histories[symbol.index] == no_node ||
        late.id == graph_.variable(time == no_node ? 0 : time_level))
      return by_x(probe.id, symbol.order);
    const Term past{&graph_, probed(graph_, bindings_.histories[symbol.index], graph_[probe.id])};
    return by_x((late - late.number(bindings_.left)).with(Op::step).choose(probe, past).id,
                symbol.order);
  }

  NodeId integral(const Symbol& symbol) {
    Term high{&graph_, location(pop())};
    Term low{&graph_, location(pop())};
    Term integrand = term(pop());
    if (graph_.has_state(low.id) || graph_.has_state(high.id)) {
      // Limits that move are put into the integrand, which then runs over the whole interval.
      const Term t{&graph_, graph_.variable(symbol.index)};
      const Term first = t.number(bindings_.frame->end(0));
      const Term last = t.number(bindings_.frame->end(1));
      const Term rate = (high - low) / (last - first);
      const NodeId moved = (low + rate * (t - first)).id;
      integrand.id = graph_.rewrite(integrand.id, [&](NodeId old, NodeId id) {
        if (graph_[old].op == Op::integral)
          fail(symbol.offset, "an integral whose limits hold a free constant cannot hold another");
        return old == t.id ? moved : id;
      });
      integrand = integrand * rate;
      low = first;
      high = last;
    }
    return by_x(mention(symbol, graph_.integral(integrand.id, symbol.index, low.id, high.id)), -1);
  }

  NodeId impulse(const Symbol& symbol, NodeId inside, bool is_delta) {
    bindings_.impulses->push_back({inside, is_delta, used_at_.value_or(symbol.offset)});
    return graph_.probe(bindings_.first_impulse + static_cast<int>(bindings_.impulses->size()) - 1,
                        0, graph_.variable());
  }

  NodeId delta(const Symbol& symbol) {
    const NodeId argument = frozen(term(pop()).id);
    if (graph_.number(argument))
      fail(symbol.offset, "the argument of delta must hold the variable");
    out_.has_impulses = out_.is_rough = true;
    if (bindings_.evolves &&
        (graph_.holds_variable(argument, time_level) || graph_.has_state(argument)))
      fail(symbol.offset, "in an evolution equation, a delta stands at one place for all time",
           "Write a narrow pulse, such as exp(-(t/0.001)^2)/(0.001*sqrt(pi)).");
    if (bindings_.impulses == nullptr) return graph_.constant(0);
    if (!bindings_.evolves) return impulse(symbol, argument, true);
    const NodeId jump = impulse(symbol, graph_.apply(Op::step, argument), true);
    return graph_.apply(Op::divide,
                        graph_.probe(graph_[jump].unknown, 1, graph_.variable(), 0, t_.node),
                        differentiate(graph_, argument));
  }

  Operand derivative(const Symbol& symbol) {
    const Operand inside = pop();
    NodeId bracket = term(inside).id;
    if (std::ranges::any_of(graph_.steps(bracket),
                            [&](NodeId id) { return graph_[id].op == Op::integral; }))
      fail(symbol.offset, "a bracket with an integral cannot be differentiated",
           "Write the derivative out.");
    out_.has_impulses = true;
    out_.is_rough |= inside.smoothness < symbol.order;
    for (int i = 0; i < symbol.order; ++i)
      bracket = bindings_.impulses != nullptr ? impulse(symbol, bracket, false)
                                              : differentiate(graph_, bracket);
    check_orders(bracket, symbol);
    return {.node = by_x(bracket, symbol.order), .smoothness = inside.smoothness - symbol.order};
  }

  void check_orders(NodeId root, const Symbol& symbol) const {
    for (const NodeId id : graph_.steps(root))
      if (const Node node = graph_[id]; node.op == Op::probe)
        checked_order(std::max(node.order, node.time_order), expression_.locate, symbol.offset);
  }

  Operand partial_derivative(const Symbol& symbol) {
    NodeId bracket = term(pop()).id;
    const auto may_jump = [&](NodeId id) {
      return is_switch(graph_[id].op) && graph_.holds_variable(id, symbol.index);
    };
    for (int left = symbol.order; left > 0; --left) {
      if (std::ranges::any_of(graph_.steps(bracket), may_jump)) {
        if (symbol.index == time_level)
          fail(symbol.offset, "a bracket that may jump in time cannot be differentiated by it",
               "Make the bracket an unknown of its own.");
        out_.has_impulses = out_.is_rough = true;
        if (bindings_.impulses != nullptr)
          return {graph_.probe(graph_[impulse(symbol, bracket, false)].unknown, left,
                               graph_.variable(), 0, t_.node)};
      }
      bracket = differentiate(graph_, bracket, symbol.index);
    }
    check_orders(bracket, symbol);
    return {bracket};
  }

  // D^alpha y = integral of y^(n)(t) (x - t)^(n - alpha - 1) / gamma(n - alpha), n = ceil(alpha).
  NodeId caputo(const Symbol& symbol) {
    const double alpha = graph_.number(frozen(pop().node)).value_or(0);
    const NodeId operand = pop().node;
    const Node probe =
        graph_[moves() && graph_[operand].op == Op::divide ? graph_[operand].a : operand];
    const NodeId x = graph_.variable();
    if (probe.op != Op::probe || probe.a != x ||
        operand != by_x(graph_.probe(probe.unknown, probe.order, x), probe.order))
      fail(symbol.offset, "caputo takes an unknown itself", "Write caputo(y, 0.5).");
    if (alpha <= 0) {
      fail(symbol.index, "the order of caputo is not a positive number",
           "For a fractional integral, write integral((x - t)^(a - 1)*y(t), t, 0, x)/gamma(a).");
    }
    const double whole = std::ceil(alpha - 1e-12 * alpha);
    const int order = checked_order(whole + probe.order, expression_.locate, symbol.index);
    if (whole - alpha < 1e-12 * alpha) return by_x(graph_.probe(probe.unknown, order, x), order);

    const NodeId t = graph_.variable(1);
    const NodeId kernel = graph_.apply(Op::power, graph_.apply(Op::subtract, x, t),
                                       graph_.constant(whole - alpha - 1));
    const NodeId integrand =
        graph_.apply(Op::multiply, kernel, graph_.probe(probe.unknown, order, t));
    const NodeId memory =
        mention(symbol, graph_.integral(integrand, 1, graph_.constant(bindings_.left), x));
    return by_x(graph_.apply(Op::divide, memory, graph_.constant(std::tgamma(whole - alpha))),
                alpha + probe.order);
  }

  const Expression& expression_;
  const Bindings& bindings_;
  Graph& graph_;
  Lowered& out_;
  Made& made_;
  Operand x_;                           // where a definition is taken
  Operand t_;                           // and when
  std::optional<std::size_t> used_at_;  // its place in the outermost expression
  std::vector<Operand> stack_;
};

}  // namespace

Lowered lower(const Expression& expression, const Bindings& bindings, Graph& graph) {
  Lowered lowered;
  Lowering::Made made;
  lowered.root = node_of(graph, Lowering(expression, bindings, graph, lowered, made).run());
  return lowered;
}

Constant constant_value(const Expression& expression, std::span<const Constant> parameters) {
  Graph graph;
  Lowered lowered;
  Lowering::Made made;
  const Bindings bindings{parameters};
  const Operand result = Lowering(expression, bindings, graph, lowered, made).run();
  return {graph[result.node].value, result.error};
}

}  // namespace emden
