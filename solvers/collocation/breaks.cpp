#include "solvers/collocation/breaks.hpp"

#include <algorithm>
#include <cmath>

namespace emden {
namespace {

// A kink comes back one delay later. It is smoother each time, unless the equation is neutral.
void add_delayed_kinks(const System& system, std::vector<double>& breaks) {
  bool neutral = false;
  for (const Formula& equation : system.relaxed) {
    for (const Formula::Input& input : equation.inputs) {
      const Node node = system.graph[input.leaf];
      neutral |= node.op == Op::probe && node.order == system.structure.orders[node.unknown] &&
                 system.graph[node.a].op != Op::variable;
    }
  }
  std::vector<double> kinks(breaks.begin(), breaks.end() - 1);
  int searches = 1000;
  for (int generation = 0; !kinks.empty() && (neutral || generation < 8); ++generation) {
    const std::vector<double> before = breaks;
    for (const double kink : kinks)
      for (const NodeId delay : system.structure.delays)
        if (searches-- > 0)
          add_breaks(system,
                     crossings(system.graph, delay, kink, {&kink, 1}, system.axis().left,
                               system.axis().right),
                     breaks);
    kinks.clear();
    std::ranges::set_difference(breaks, before, std::back_inserter(kinks));
  }
}

}  // namespace

double narrowest(const System& system, double x) {
  // The highest derivative scales as width^-order, which must not overflow.
  const int order = std::max(2, std::ranges::max(system.structure.orders));
  return std::max(2e-13 * std::abs(x),
                  std::min(system.axis().length(), 1.0) * std::pow(10, -200.0 / order));
}

void add_breaks(const System& system, std::span<const double> points, std::vector<double>& breaks) {
  for (const double x : points) {
    const auto next = std::ranges::upper_bound(breaks, x);
    if (next == breaks.begin() || next == breaks.end()) continue;
    if (std::min(*next - x, x - next[-1]) >
        std::max(1e-13 * system.axis().length(), narrowest(system, x)))
      breaks.insert(next, x);
  }
}

std::vector<double> foreseen_breaks(const System& system) {
  const Axis& axis = system.axis();
  std::vector<double> breaks{axis.left, axis.right};
  if (system.structure.advanced) return breaks;  // its solution is analytic
  for (const Formula& equation : system.relaxed)
    add_breaks(
        system,
        critical_points(system.graph, equation.value, {&axis.left, 1}, axis.left, axis.right),
        breaks);
  add_delayed_kinks(system, breaks);
  return breaks;
}

}  // namespace emden
