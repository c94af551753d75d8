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
    examine(id, typical);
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

  // Records the integral's shape, and extends `typical` to a point between its limits.
  void examine(NodeId id, std::vector<double>& typical) {
    const Node node = graph_[id];
    Variables point;
    for (const double value : typical) point.push_back({value});
    const double low = sample_at(graph_, node.a, point)[0];
    const double high = sample_at(graph_, node.b, point)[0];
    typical.push_back(0);
    const auto at = [&](double t, double reach) {
      typical.back() = t;
      const auto shape = [&](const std::function<int(const Node&, double)>& zeros) {
        return singularity_at(graph_, node.c, typical, reach, zeros);
      };
      const Singularity plain = shape([](const Node&, double) { return 0; });
      if (plain.power > -1) return plain;
      const Singularity helped =
          shape([&](const Node& probe, double x) { return zero_order(probe, x); });
      if (helped.power > -1) return helped;
      throw InputError(
          locate_(id),
          fmt::format(
              "this integral diverges: near {:.6g} its integrand grows like distance^{:.3g}", t,
              helped.power),
          "A singularity must be weaker than 1/distance. Principal values are not taken.");
    };
    if (low != high) {
      IntegralShape& shape = system_.integrals[id];
      shape.low = at(low, high - low);
      shape.high = at(high, low - high);
      const double x = typical[0];
      if (is_equation_ && (x - low) * (high - x) > 0) shape.diagonal = at(x, high - low);
      for (const double t : critical_points(graph_, node.c, typical, low, high)) at(t, high - low);
    }
    system_.integrals.try_emplace(id);
    typical.back() = std::lerp(low, high, std::numbers::egamma);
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
