#include "problems/system/first_cuts.hpp"

#include <algorithm>
#include <cmath>

#include "problems/language/calculus.hpp"
#include "problems/system/posing.hpp"

namespace emden {
namespace {

// Distances are tried by powers of two, from the size of a nucleus in metres to a galaxy's.
constexpr int least_power = -52;
constexpr int most_power = 80;
constexpr double remote = 1e90;  // stands for infinity here
// A solution that decays exponentially has lost three digits after so many of its lengths.
constexpr double decay_lengths = 8;

// Terms that keep level, as those of Euler's equation do, would trade places by rounding.
constexpr double clear_lead = 1.01;

bool is_a_sum(const Node& node) { return node.op == Op::add || node.op == Op::subtract; }

// The distances at which something has changed.
struct Changes {
  int state = -1;
  int count = 0;
  double first = 0;
  double last = 0;

  void see(int now, double distance) {
    if (const int before = std::exchange(state, now); before < 0 || before == now) return;
    last = distance;
    if (count++ == 0) first = distance;
  }
  // What goes on changing is a wave, and has no last feature.
  [[nodiscard]] double end() const { return count <= 3 ? last : 0; }
};

// Walks outwards. A feature lies where the larger term of a sum changes, or the argument of a
// function passes 1. For the balance of an equation, derivative k of an unknown counts as 1/x^k.
class OutwardWalk {
 public:
  OutwardWalk(const Statement& statement, std::span<const Constant> parameters)
      : statement_(statement), origin_(written_axis(statement.axes[0], parameters).origin()) {
    const Axis axis = posed_axis(statement, parameters, {.cuts = {remote, remote}});

    const Frame frame = make_frame(graph_, statement, parameters, {}, axis);
    const auto add = [&](const Expression& expression) {
      return lower(expression,
                   {.parameters = parameters,
                    .definitions = &statement.definitions,
                    .left = axis.left,
                    .frame = &frame},
                   graph_)
          .root;
    };
    std::vector<NodeId> roots;
    for (const auto& guess : statement.guess)
      if (guess) roots.push_back(add(*guess));
    in_guess_ = graph_.steps(roots);
    for (const Expression& equation : statement.equations)
      equations_.emplace_back(graph_, roots.emplace_back(add(equation)));
    for (const Expression& condition : statement.conditions) roots.push_back(add(condition));
    for (const Parameter& output : statement.outputs) roots.push_back(add(output.definition));
    written_ = graph_.all_steps(roots);
  }

  double cut(double side, double factor) {
    values_.resize(graph_.size());
    std::vector<Changes> features(graph_.size());
    std::vector<Changes> balances(equations_.size());
    for (int power = least_power; power <= most_power; ++power) {
      const double distance = std::ldexp(1, power);
      if (distance < 1e-6 * std::abs(origin_)) continue;
      evaluate(origin_ + side * distance, distance);
      for (const NodeId id : written_)
        if (const int state = state_of(id); state >= 0) features[id].see(state, distance);
      for (std::size_t e = 0; e < equations_.size(); ++e)
        if (const int order = leading_order(equations_[e]); order >= 0)
          balances[e].see(order, distance);
    }
    double length = 0;
    // A nonlinear term's size far out is not known.
    for (std::size_t e = 0; e < equations_.size(); ++e)
      length =
          std::max(length, equations_[e].is_linear(graph_) ? balances[e].end() : balances[e].first);
    for (const NodeId id : in_guess_) length = std::max(length, features[id].end());
    double farthest = 0;
    for (const NodeId id : written_) farthest = std::max(farthest, features[id].end());
    if (length == 0) length = std::max(farthest, std::abs(origin_));
    return std::max(factor * decay_lengths * (length > 0 ? length : 1),
                    2 * std::max(farthest, farthest_point(side)));
  }

 private:
  void evaluate(double x, double distance) {
    for (NodeId id = 0; id < std::ssize(values_); ++id) {
      const Node node = graph_[id];
      values_[id] =
          node.op == Op::constant   ? node.value
          : node.op == Op::variable ? x
          : node.op == Op::probe    ? std::pow(distance, -node.order)
          : node.op == Op::integral
              ? 1
              : graph_.value(node, values_[node.a], node.b == no_node ? 0 : values_[node.b]);
      // What is left of two terms that cancel is rounding, and shows nothing.
      if (is_a_sum(node) && !graph_.has_state(id) &&
          std::abs(values_[id]) < 1e-12 * std::abs(values_[node.a]))
        values_[id] = std::nan("");
    }
  }

  // -1 if it shows nothing.
  [[nodiscard]] int state_of(NodeId id) const {
    const Node node = graph_[id];
    const bool is_sum = is_a_sum(node);
    if (graph_.has_state(id) || (!is_sum && (node.op < Op::exp || node.op == Op::log))) return -1;
    const double ratio = std::abs(values_[node.a] / (is_sum ? values_[node.b] : 1));
    if (!std::isfinite(values_[id])) return -1;
    return ratio > clear_lead ? 1 : ratio < 1 / clear_lead ? 0 : -1;
  }

  // Of the term that is clearly the largest, or -1.
  [[nodiscard]] int leading_order(const Formula& equation) const {
    std::array<double, max_order + 1> sizes{};
    for (const Formula::Input& input : equation.inputs) {
      if (!std::isfinite(values_[input.slope])) return -1;
      double& size = sizes.at(graph_[input.leaf].order);
      size = std::fmax(size, std::abs(values_[input.slope] * values_[input.leaf]));
    }
    auto* const largest = std::ranges::max_element(sizes);
    const double size = std::exchange(*largest, 0);
    return size > clear_lead * std::ranges::max(sizes) ? static_cast<int>(largest - sizes.begin())
                                                       : -1;
  }

  [[nodiscard]] double farthest_point(double side) const {
    double farthest = 0;
    const auto include = [&](double x) {
      if (std::abs(x) < remote / 2) farthest = std::max(farthest, side * (x - origin_));
    };
    for (const Observation& observation : statement_.data) include(observation.x);
    for (const NodeId id : written_) {
      const Node node = graph_[id];
      for (const NodeId place : {node.a, node.b})
        if (node.op == Op::probe || node.op == Op::integral)
          include(graph_.number(place).value_or(origin_));
    }
    return farthest;
  }

  const Statement& statement_;
  Graph graph_;
  double origin_;
  std::vector<Formula> equations_;
  std::vector<NodeId> in_guess_, written_;
  std::vector<double> values_;
};

}  // namespace

std::array<double, 2> first_cuts(const Statement& statement, std::span<const Constant> parameters,
                                 double factor) {
  if (!statement.is_unbounded()) return {};
  OutwardWalk walk(statement, parameters);
  return {statement.axes[0].left.is_infinite() ? walk.cut(-1, factor) : 0,
          statement.axes[0].right.is_infinite() ? walk.cut(1, factor) : 0};
}

}  // namespace emden
