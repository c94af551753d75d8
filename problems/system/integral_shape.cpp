#include "problems/system/integral_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "problems/language/tape.hpp"

namespace emden {
namespace {

struct ShapeFinder {
  const System& system;
  const Graph& graph;
  const Locator& locate;

  // To what order the conditions make a probe vanish: y(t)/t can be integrated if y(0) = 0.
  [[nodiscard]] int zero_order(const Node& probe, double x) const {
    int order = probe.order;
    const auto says_zero = [&](const Formula& condition) {
      const Node node = graph[condition.value];
      return node.op == Op::probe && node.unknown == probe.unknown && node.order == order &&
             graph.number(node.a) == x;
    };
    while (std::ranges::any_of(system.conditions, says_zero)) ++order;
    return order - probe.order;
  }

  // The integrand of `id` at t, seen from `reach` away. `outer` holds the enclosing variables.
  Singularity integrable(NodeId id, std::vector<double> outer, double t, double reach) const {
    outer.push_back(t);
    const NodeId integrand = graph[id].c;
    const Singularity plain =
        singularity_at(graph, integrand, outer, reach, [](const Node&, double) { return 0; });
    if (plain.power > -1) return plain;
    const Singularity helped =
        singularity_at(graph, integrand, outer, reach,
                       [&](const Node& probe, double x) { return zero_order(probe, x); });
    if (helped.power > -1) return helped;
    throw InputError(
        locate(id),
        fmt::format("this integral diverges: near {:.6g} its integrand grows like distance^{:.3g}",
                    t, helped.power),
        "A singularity must be weaker than 1/distance. Principal values are not taken.");
  }

  // Cuts at `centre`, and closing in on it for as long as the integrand changes on that scale.
  void cut_around(NodeId id, const std::vector<double>& outer, double centre, bool singular,
                  std::vector<double>& cuts) const {
    constexpr int finest = 22;
    for (const double side : {-1.0, 1.0}) {
      Variables points;
      for (const double value : outer) points.emplace_back(finest, value);
      std::vector<double>& t = points.emplace_back();
      for (int k = 1; k <= finest; ++k)
        t.push_back(centre + side * system.axis().length() * std::pow(4, -k));
      const std::vector<double> f = sample_at(graph, graph[id].c, points);
      double largest = 0;
      for (const double value : f) largest = std::fmax(largest, std::abs(value));
      int depth = singular ? finest : 0;
      for (int k = 4; k < finest && !singular; ++k)
        if (std::abs(f[k] - f[k - 1]) > 0.02 * largest) depth = k + 1;
      cuts.insert(cuts.end(), t.begin(), t.begin() + depth);
    }
    cuts.push_back(centre);
  }

  // The kinks and pulses of an integrand that stay in place as x moves.
  std::vector<double> fixed_cuts(NodeId id, const std::vector<double>& outer, double low,
                                 double high) const {
    const auto found_at = [&](std::vector<double> variables) {
      variables.push_back(0);
      std::vector<double> points =
          critical_points(graph, graph[id].c, variables, system.axis().left, system.axis().right);
      std::ranges::copy(
          shift_points(graph, graph[id].c, variables, system.axis().left, system.axis().right),
          std::back_inserter(points));
      return points;
    };
    std::vector<double> moved = outer;
    for (double& value : moved) value = std::lerp(system.axis().left, value, 0.77);
    const std::vector<double> elsewhere = found_at(moved);
    std::vector<double> cuts;
    for (const double t : found_at(outer)) {
      if (t > low && t < high && std::ranges::count(elsewhere, t) > 0 && cuts.size() < 500)
        cut_around(id, outer, t, !integrable(id, outer, t, system.axis().length()).smooth(), cuts);
    }
    std::ranges::sort(cuts);
    return cuts;
  }

  IntegralShape examine(NodeId id, std::vector<double>& typical,
                        const IntegralLimits& limits) const {
    const auto& [x, lows, highs, in_equation] = limits;
    const Node node = graph[id];
    Variables point;
    for (const double value : typical) point.push_back({value});
    const double low = sample_at(graph, node.a, point)[0];
    const double high = sample_at(graph, node.b, point)[0];
    // An integral that two relations share keeps what the first one showed.
    const auto known = system.integrals.find(id);
    IntegralShape shape = known != system.integrals.end() ? known->second : IntegralShape{};
    std::vector<double> outer = typical;
    typical.push_back(std::lerp(low, high, std::numbers::egamma));
    if (low != high) {
      shape.low = integrable(id, outer, low, high - low);
      shape.high = integrable(id, outer, high, low - high);
      for (const double t : critical_points(graph, node.c, typical, low, high))
        integrable(id, outer, t, high - low);
    }
    shape.cuts = fixed_cuts(id, outer, std::min(std::ranges::min(lows), std::ranges::min(highs)),
                            std::max(std::ranges::max(lows), std::ranges::max(highs)));
    std::vector<double> between;
    for (std::size_t i = 0; in_equation && i < x.size(); ++i)
      if ((x[i] - lows[i]) * (highs[i] - x[i]) > 0) between.push_back(x[i]);
    if (between.empty()) return shape;
    outer[0] = between[between.size() / 2];
    shape.diagonal = integrable(id, outer, outer[0], system.axis().length());
    return shape;
  }
};

}  // namespace

IntegralShape find_integral_shape(const System& system, NodeId integral,
                                  const IntegralLimits& limits, std::vector<double>& typical,
                                  const Locator& locate) {
  return ShapeFinder{system, system.graph, locate}.examine(integral, typical, limits);
}

}  // namespace emden
