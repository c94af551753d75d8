#include "problems/system/singularity.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <unordered_map>

#include "problems/language/tape.hpp"

namespace emden {
namespace {

bool is_whole(double number) { return std::abs(number - std::round(number)) < 1e-12; }

// A node at the point itself, and at two small distances, the second a tenth of the first.
using Approach = std::array<double, 3>;
constexpr Approach distances{0, 1e-3, 1e-4};

// The measured power, if the values vanish or grow without bound at the point.
std::optional<double> measured_power(const Approach& f) {
  if (std::isfinite(f[0]) && std::abs(f[0]) > 1e-6 * std::abs(f[1])) return std::nullopt;
  if (!std::isfinite(f[2])) return -2;
  return f[1] == 0 || f[2] == 0 ? 4 : std::log10(std::abs(f[1] / f[2]));
}

// Products and powers pass their exponents on exactly. Anything else can cancel, so is measured.
Singularity combine(const Node& node, Singularity a, Singularity b, std::optional<double> exponent,
                    std::optional<double> measured) {
  Singularity result{0, a.pure && b.pure, a.kinked || b.kinked};
  if (node.op == Op::sqrt) exponent = 0.5;
  if (node.op == Op::abs || node.op == Op::negate) exponent = 1;
  if (node.op == Op::sign) exponent = 0;
  if (exponent) {
    result.power = a.power * *exponent;
    result.kinked |=
        a.power != 0 && node.op != Op::negate && (node.op != Op::power || !is_whole(*exponent));
  } else if (node.op == Op::multiply || node.op == Op::divide) {
    result.power = node.op == Op::multiply ? a.power + b.power : a.power - b.power;
  } else if (node.op == Op::log && a.power != 0) {
    result.pure = false;
  } else {
    const bool sum = node.op == Op::add || node.op == Op::subtract;
    result.power = sum ? std::min(a.power, b.power) : 0;
    result.pure &= sum ? is_whole(a.power - b.power) : a.smooth() && b.smooth();
    if (node.op == Op::power && a.power != 0) result.pure = false;
    const double step = result.pure ? 1 : 0.05;
    if (measured) result.power += std::round((*measured - result.power) / step) * step;
  }
  return result;
}

}  // namespace

bool Singularity::smooth() const { return pure && power > -0.5 && is_whole(power); }

Singularity singularity_at(const Graph& graph, NodeId root, std::span<const double> variables,
                           double reach,
                           const std::function<int(const Node&, double)>& zero_order) {
  std::unordered_map<NodeId, std::pair<Approach, Singularity>> known{{no_node, {}}};
  for (const NodeId id : graph.steps(root)) {
    const Node node = graph[id];
    const auto& [a, first] = known.at(node.a);
    const auto& [b, second] = known.at(node.b);
    Approach f{};
    for (std::size_t i = 0; i < f.size(); ++i) {
      if (node.op == Op::variable) {
        f[i] = variables[node.order] +
               (node.order + 1 == std::ssize(variables) ? reach * distances[i] : 0);
      } else {
        f[i] = node.op == Op::constant ? node.value : compute(node.op, a[i], b[i]);
      }
    }
    Singularity here;
    if (node.op == Op::probe) {
      if (!graph.has_state(node.a) && a[0] != a[1]) here.power = zero_order(node, a[0]);
    } else if (node.op != Op::integral && node.op != Op::constant) {
      here =
          combine(node, first, second, node.op == Op::power ? graph.number(node.b) : std::nullopt,
                  graph.has_state(id) ? std::nullopt : measured_power(f));
    }
    known[id] = {f, here};
  }
  return known.at(root).second;
}

std::vector<double> crossings(const Graph& graph, NodeId root, double level,
                              std::span<const double> variables, double low, double high) {
  // Every bracket is cut into many parts at once, since sampling is vectorised.
  const auto brackets = [&](double from, double to, int parts) {
    std::vector<std::vector<double>> columns;
    for (const double value : variables) columns.emplace_back(parts + 1, value);
    std::vector<double>& t = columns.back();
    for (int i = 0; i <= parts; ++i) t[i] = std::lerp(from, to, static_cast<double>(i) / parts);
    const std::vector<double> f = sample_at(graph, root, columns);
    std::vector<std::pair<double, double>> found;
    for (int i = 0; i < parts; ++i) {
      if ((f[i] < level && f[i + 1] >= level) || (f[i] > level && f[i + 1] <= level))
        found.emplace_back(f[i + 1] == level ? t[i + 1] : t[i], t[i + 1]);
    }
    return found;
  };
  std::vector<double> points;
  for (auto bracket : brackets(low, high, 255)) {
    for (int round = 0; round < 9 && bracket.first != bracket.second; ++round) {
      const auto finer = brackets(bracket.first, bracket.second, 63);
      if (!finer.empty()) bracket = finer.front();
    }
    const double margin = 1e-12 * std::abs(high - low);
    if (std::abs(bracket.second - low) > margin && std::abs(bracket.second - high) > margin)
      points.push_back(bracket.second);
  }
  return points;
}

std::vector<double> shift_points(const Graph& graph, NodeId root, std::span<const double> variables,
                                 double low, double high) {
  std::vector<double> points;
  int searches = 32;
  for (const NodeId id : graph.steps(root)) {
    const Node node = graph[id];
    const bool shifts = (node.op == Op::add || node.op == Op::subtract) &&
                        (graph.number(node.a) || graph.number(node.b));
    if (shifts && !graph.has_state(id) && searches-- > 0)
      std::ranges::copy(crossings(graph, id, 0, variables, low, high), std::back_inserter(points));
  }
  return points;
}

std::vector<double> critical_points(const Graph& graph, NodeId root,
                                    std::span<const double> variables, double low, double high) {
  const std::vector<NodeId> steps = graph.steps(root);
  std::set<NodeId> critical;
  std::set<double> points;
  int searches = 64;  // keeps very long expressions quick; the mesh finds what this misses
  for (auto id = steps.rbegin(); id != steps.rend(); ++id) {
    const Node node = graph[*id];
    const double power = graph.number(node.b).value_or(0.5);
    const bool rooted =
        node.op == Op::sqrt || (node.op == Op::power && (power < 0 || !is_whole(power)));
    if (node.op == Op::divide) critical.insert(node.b);
    if (rooted || node.op == Op::abs || node.op == Op::sign) critical.insert(node.a);
    if (!critical.contains(*id) || node.op == Op::constant) continue;
    if (node.op == Op::multiply) {
      critical.insert({node.a, node.b});
    } else if (node.op == Op::power || node.op == Op::abs || node.op == Op::sqrt) {
      critical.insert(node.a);
    } else if (!graph.has_state(*id) && node.op != Op::integral && searches-- > 0) {
      for (const double point : crossings(graph, *id, 0, variables, low, high))
        points.insert(point);
    }
  }
  return {points.begin(), points.end()};
}

}  // namespace emden
