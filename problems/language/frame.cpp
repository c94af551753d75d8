#include "problems/language/frame.hpp"

#include <algorithm>
#include <cmath>

#include "problems/language/tape.hpp"

namespace emden {

const Symbol* find_open(const Expression& expression, const std::vector<bool>& is_open) {
  const auto found = std::ranges::find_if(expression.postfix, [&](const Symbol& symbol) {
    return symbol.kind == Symbol::Kind::parameter && is_open[symbol.index];
  });
  return found == expression.postfix.end() ? nullptr : &*found;
}

std::vector<bool> open_parameters(std::span<const Parameter> parameters,
                                  std::span<const int> sought) {
  std::vector<bool> is_open(parameters.size());
  for (const int parameter : sought) is_open[parameter] = true;
  for (bool has_grown = !sought.empty(); std::exchange(has_grown, false);)
    for (std::size_t i = 0; i < parameters.size(); ++i)
      if (!is_open[i] && find_open(parameters[i].definition, is_open) != nullptr)
        is_open[i] = has_grown = true;
  return is_open;
}

Frame::Frame(Graph& graph, std::span<const Parameter> parameters, std::span<const int> sought,
             int first_unknown, std::vector<double> values, std::array<double, 2> ends)
    : graph_(graph),
      parameters_(parameters),
      is_open_(open_parameters(parameters, sought)),
      constants_(parameters.size(), no_node),
      first_unknown_(first_unknown),
      values_(std::move(values)),
      ends_(ends) {
  for (const int parameter : sought)
    constants_[parameter] = graph.probe(first_unknown++, 0, graph.constant(ends[0]));
}

void Frame::set_ends(std::array<NodeId, 2> ends) {
  written_ends_ = ends;
  if (std::ranges::none_of(ends, [&](NodeId id) { return id != no_node && graph_.has_state(id); }))
    return;
  origin_ = ends.at(is_infinite(0) ? 1 : 0);
  scale_ = is_infinite(0) || is_infinite(1) ? graph_.constant(1)
                                            : graph_.apply(Op::subtract, ends[1], ends[0]);
}

Operand Frame::x_at(NodeId s) const {
  const NodeId distance = graph_.apply(Op::multiply, scale_, s);
  const std::optional<double> origin = graph_.number(origin_);
  if (!origin || graph_.number(distance)) return {graph_.apply(Op::add, origin_, distance)};
  return {distance, *origin, *origin != 0};
}

NodeId Frame::location_of(NodeId x) const {
  for (const int side : {0, 1}) {
    const NodeId end = graph_.constant(ends_.at(side));
    if (x == written_ends_.at(side) || x == node_of(graph_, x_at(end))) return end;
  }
  for (const NodeId id : graph_.steps(x))
    if (graph_[id].op == Op::variable && x == node_of(graph_, x_at(id))) return id;
  // A place such as R/2 or x/2 keeps its share of the domain, whatever the constants are.
  const NodeId s = graph_.apply(Op::divide, graph_.apply(Op::subtract, x, origin_), scale_);
  const NodeId first = frozen(s);
  const auto is_rational = [&](NodeId id) {
    return !graph_.has_state(id) || graph_[id].op <= Op::divide || graph_[id].op == Op::negate;
  };
  if (graph_.has_state(first) || !std::ranges::all_of(graph_.steps(s), is_rational)) return s;
  std::vector<double> others = values_;
  for (std::size_t k = 0; k < others.size(); ++k)
    others[k] += (std::abs(others[k]) + 1e-3) / std::sqrt(17.0 + static_cast<double>(k));
  const Variables anywhere{{0.37}, {0.59}, {0.83}};
  const double share = sample_at(graph_, first, anywhere)[0];
  return std::abs(sample_at(graph_, with_values(s, others), anywhere)[0] - share) <=
                 1e-13 * std::abs(share)
             ? first
             : s;
}

bool Frame::is_constant(NodeId id) const {
  const Node node = graph_[id];
  return node.op == Op::probe && node.order == 0 && node.unknown >= first_unknown_ &&
         node.unknown < first_unknown_ + std::ssize(values_);
}

NodeId Frame::with_values(NodeId root, std::span<const double> values) const {
  return graph_.rewrite(root, [&](NodeId, NodeId id) {
    return is_constant(id) ? graph_.constant(values[graph_[id].unknown - first_unknown_]) : id;
  });
}

NodeId Frame::read_at(NodeId root, NodeId location) const {
  if (values_.empty()) return root;
  return graph_.rewrite(root, [&](NodeId, NodeId id) {
    return is_constant(id) ? graph_.probe(graph_[id].unknown, 0, location) : id;
  });
}

}  // namespace emden
