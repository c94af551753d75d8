#include "suite/system/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "suite/expr/tape.hpp"

namespace emden {
namespace {

using Variables = std::vector<std::vector<double>>;  // for each level, its value at every point

std::vector<double> sample_at(const Graph& graph, NodeId root, const Variables& variables) {
  return sample(graph, root,
                std::vector<std::span<const double>>(variables.begin(), variables.end()));
}

std::vector<double> grid_of(const System& system) {
  constexpr int parts = 63;
  std::vector<double> x;
  for (int i = 0; i <= parts; ++i)
    x.push_back(std::lerp(system.left, system.right, 1.0 * i / parts));
  return x;
}

class Survey {
 public:
  Survey(System& system, const Locator& locate, bool is_equation)
      : system_(system),
        graph_(system.graph),
        found_(system.structure),
        locate_(locate),
        is_equation_(is_equation) {}

  // `typical` is one point in general position, at which singularities are examined.
  void walk(const Formula& formula, const Variables& variables,
            const std::vector<double>& typical) {
    for (const Formula::Input& input : formula.inputs)
      if (graph_.has_state(input.slope)) found_.linear = false;
    for (const NodeId id : formula.value_steps) {
      if (graph_[id].op == Op::probe) probe(id, variables);
      if (graph_[id].op == Op::integral) integral(id, variables, typical);
    }
  }

 private:
  void require_inside(NodeId id, std::span<const double> points, bool has_history,
                      std::string_view what) {
    const std::string domain = fmt::format("the domain [{}, {}]", system_.left, system_.right);
    if (std::count_if(points.begin(), points.end(), [](double x) { return std::isnan(x); }) * 8 >
        std::ssize(points))
      throw InputError(locate_(id), fmt::format("{} has no value on part of {}", what, domain));
    double least = system_.left;
    double most = system_.right;
    for (const double x : points) {
      least = std::fmin(least, x);
      most = std::fmax(most, x);
    }
    const bool above = most > system_.right + system_.slack();
    if (!above && (has_history || least >= system_.left - system_.slack())) return;
    const char* remedy = "Keep it inside the domain, or widen 'domain'.";
    if (!above && is_equation_)
      remedy = "Give the solution left of the domain, as in 'history: 1', or keep it inside.";
    throw InputError(locate_(id),
                     fmt::format("{} reaches {} = {}, outside {}{}", what, system_.variable,
                                 above ? most : least, domain,
                                 above || !is_equation_ ? "" : ", and there is no history"),
                     remedy);
  }

  void note_direction(NodeId location, std::span<const double> points, const Variables& variables) {
    if (!is_equation_) return;
    for (std::size_t i = 0; i < points.size(); ++i) {
      found_.looks_back |= points[i] < variables[0][i] - system_.slack();
      found_.looks_ahead |= points[i] > variables[0][i] + system_.slack();
    }
    const bool plain = graph_[location].op == Op::variable || graph_.number(location);
    if (variables.size() == 1 && !plain && std::ranges::count(found_.delays, location) == 0)
      found_.delays.push_back(location);
  }

  void probe(NodeId id, const Variables& variables) {
    const Node node = graph_[id];
    if (is_equation_)
      found_.orders[node.unknown] = std::max(found_.orders[node.unknown], node.order);
    const auto inner = graph_.steps(node.a);
    if (std::ranges::any_of(inner, [&](NodeId step) {
          return graph_[step].op == Op::integral || graph_[step].op == Op::probe;
        })) {
      found_.moving = true;
      found_.linear = false;
      if (!is_equation_) found_.point_conditions = false;
      return;
    }
    const std::vector<double> points = sample_at(graph_, node.a, variables);
    require_inside(id, points, is_equation_ && !system_.history[node.unknown].empty(),
                   is_equation_ ? "this argument" : "this condition");
    note_direction(node.a, points, variables);
    if (!is_equation_ && variables.size() == 1)
      found_.condition_probes.push_back({static_cast<int>(system_.conditions.size()) - 1,
                                         node.unknown, node.order,
                                         std::clamp(points[0], system_.left, system_.right)});
  }

  void integral(NodeId id, const Variables& variables, std::vector<double> typical) {
    const Node node = graph_[id];
    found_.has_integral = true;
    found_.nested_integrals |= node.order > 1;
    if (!is_equation_) found_.point_conditions = false;
    const bool has_history =
        std::ranges::any_of(system_.history, [](const auto& h) { return !h.empty(); });
    const std::vector<double> low = sample_at(graph_, node.a, variables);
    const std::vector<double> high = sample_at(graph_, node.b, variables);
    for (const auto& [limit, points] : {std::pair{node.a, &low}, std::pair{node.b, &high}}) {
      require_inside(id, *points, has_history && is_equation_, "a limit of this integral");
      note_direction(limit, *points, variables);
    }
    constexpr int parts = 8;
    Variables inner(variables.size() + 1);
    for (std::size_t i = 0; i < low.size(); ++i) {
      for (int k = 0; k <= parts; ++k) {
        for (std::size_t level = 0; level < variables.size(); ++level)
          inner[level].push_back(variables[level][i]);
        inner.back().push_back(std::lerp(low[i], high[i], 1.0 * k / parts));
      }
    }
    examine(id, typical, variables[0], low, high);
    walk(Formula(graph_, node.c), inner, typical);
  }

  // To what order the conditions make a probe vanish: y(t)/t can be integrated if y(0) = 0.
  [[nodiscard]] int zero_order(const Node& probe, double x) const {
    int order = probe.order;
    const auto says_zero = [&](const Formula& condition) {
      const Node node = graph_[condition.value];
      return node.op == Op::probe && node.unknown == probe.unknown && node.order == order &&
             graph_.number(node.a) == x;
    };
    while (std::ranges::any_of(system_.conditions, says_zero)) ++order;
    return order - probe.order;
  }

  // The integrand of `id` at t, seen from `reach` away. `outer` holds the enclosing variables.
  Singularity integrable(NodeId id, std::vector<double> outer, double t, double reach) const {
    outer.push_back(t);
    const NodeId integrand = graph_[id].c;
    const Singularity plain =
        singularity_at(graph_, integrand, outer, reach, [](const Node&, double) { return 0; });
    if (plain.power > -1) return plain;
    const Singularity helped =
        singularity_at(graph_, integrand, outer, reach,
                       [&](const Node& probe, double x) { return zero_order(probe, x); });
    if (helped.power > -1) return helped;
    throw InputError(
        locate_(id),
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
        t.push_back(centre + side * system_.length() * std::pow(4, -k));
      const std::vector<double> f = sample_at(graph_, graph_[id].c, points);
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
          critical_points(graph_, graph_[id].c, variables, system_.left, system_.right);
      std::ranges::copy(shift_points(graph_, graph_[id].c, variables, system_.left, system_.right),
                        std::back_inserter(points));
      return points;
    };
    std::vector<double> moved = outer;
    for (double& value : moved) value = std::lerp(system_.left, value, 0.77);
    const std::vector<double> elsewhere = found_at(moved);
    std::vector<double> cuts;
    for (const double t : found_at(outer)) {
      if (t > low && t < high && std::ranges::count(elsewhere, t) > 0 && cuts.size() < 500)
        cut_around(id, outer, t, !integrable(id, outer, t, system_.length()).smooth(), cuts);
    }
    std::ranges::sort(cuts);
    return cuts;
  }

  // Records the integral's shape, and extends `typical` to a point between its limits.
  void examine(NodeId id, std::vector<double>& typical, const std::vector<double>& x,
               const std::vector<double>& lows, const std::vector<double>& highs) {
    const Node node = graph_[id];
    Variables point;
    for (const double value : typical) point.push_back({value});
    const double low = sample_at(graph_, node.a, point)[0];
    const double high = sample_at(graph_, node.b, point)[0];
    IntegralShape& shape = system_.integrals[id];
    std::vector<double> outer = typical;
    typical.push_back(std::lerp(low, high, std::numbers::egamma));
    if (low != high) {
      shape.low = integrable(id, outer, low, high - low);
      shape.high = integrable(id, outer, high, low - high);
      for (const double t : critical_points(graph_, node.c, typical, low, high))
        integrable(id, outer, t, high - low);
    }
    shape.cuts = fixed_cuts(id, outer, std::min(std::ranges::min(lows), std::ranges::min(highs)),
                            std::max(std::ranges::max(lows), std::ranges::max(highs)));
    std::vector<double> between;
    for (std::size_t i = 0; is_equation_ && i < x.size(); ++i)
      if ((x[i] - lows[i]) * (highs[i] - x[i]) > 0) between.push_back(x[i]);
    if (between.empty()) return;
    outer[0] = between[between.size() / 2];
    shape.diagonal = integrable(id, outer, outer[0], system_.length());
  }

  System& system_;
  Graph& graph_;
  Structure& found_;
  const Locator& locate_;
  bool is_equation_;
};

// Whether the equation takes its highest derivatives on only part of the range that it reads.
bool is_advanced(const System& system, const Formula& equation) {
  const Graph& graph = system.graph;
  const std::vector<double> x = grid_of(system);
  std::vector<double> leading(x.size(), -HUGE_VAL);
  std::vector<double> farthest = leading;
  for (const NodeId id : graph.all_steps({&equation.value, 1})) {
    const Node node = graph[id];
    if (node.op != Op::probe) continue;
    const bool leads = node.order == system.structure.orders[node.unknown];
    const auto steps = graph.steps(node.a);
    const bool plain = std::ranges::none_of(steps, [&](NodeId step) {
      return graph[step].op == Op::probe || graph[step].op == Op::integral || graph[step].order > 0;
    });
    if (leads && (!plain || graph[node.a].op == Op::variable)) return false;
    if (!plain) continue;
    const std::vector<double> points = sample(graph, node.a, x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      farthest[i] = std::fmax(farthest[i], points[i]);
      if (leads) leading[i] = std::fmax(leading[i], points[i]);
    }
  }
  // A reflection such as y'(1 - x) still covers the whole domain, and leaves nothing free.
  const auto [least, most] = std::ranges::minmax(leading);
  if (!std::isfinite(most)) return false;
  return most < std::ranges::max(farthest) - system.slack() || least > system.left + system.slack();
}

}  // namespace

void survey_condition(System& system, const Formula& condition, const Locator& locate) {
  Survey(system, locate, false).walk(condition, {{system.left}}, {system.left});
}

void survey_equation(System& system, const Formula& equation, const Locator& locate) {
  Survey(system, locate, true)
      .walk(equation, {grid_of(system)},
            {std::lerp(system.left, system.right, std::numbers::phi - 1)});
}

void conclude_survey(System& system) {
  system.structure.advanced = std::ranges::any_of(
      system.relaxed, [&](const Formula& equation) { return is_advanced(system, equation); });
}

}  // namespace emden
