#include "problems/files/known_solution.hpp"

#include <algorithm>
#include <cmath>

#include "problems/language/calculus.hpp"
#include "problems/language/lowering.hpp"
#include "problems/language/partition.hpp"
#include "problems/system/collocation.hpp"

namespace emden {
namespace {

// The value at x of the polynomial through x + step, ..., x + 7 step.
double extrapolate(const Graph& graph, NodeId root, double x, double step) {
  constexpr int count = 7;
  std::vector<double> points;
  for (int k = 1; k <= count; ++k) points.push_back(x + k * step);
  double value = 0;
  double binomial = -1;
  int k = 0;
  for (const double f : sample(graph, root, points)) {
    binomial *= -static_cast<double>(count - k) / (k + 1);
    value += binomial * f;
    ++k;
  }
  return value;
}

// The limit where the formula is 0/0 or 0 * infinity, from the side of `reach`.
double limit(const Graph& graph, NodeId root, double x, double reach) {
  double previous = extrapolate(graph, root, x, reach / 16);
  for (int halvings = 5; halvings < 16; ++halvings) {
    const double next = extrapolate(graph, root, x, std::ldexp(reach, -halvings));
    if (std::abs(next - previous) <= 1e-11 * (1 + std::abs(next))) return next;
    previous = next;
  }
  // Not smooth, like x*log(x): come as near as the numbers allow.
  const double near = x + std::copysign(std::max(1e-100, 2e-16 * std::abs(x)), reach);
  return sample(graph, root, {&near, 1})[0];
}

struct KnownTrial final : TrialFunction {
  explicit KnownTrial(const KnownSolution& known) : answer(known) {}
  void sample(const Site& site) override {
    for (int order = 0; order <= site.values.highest; ++order)
      if (site.values.out[order] != nullptr)
        std::ranges::copy(answer.exact(site.unknown, site.x.values(), order),
                          site.values.out[order]);
  }
  const KnownSolution& answer;
};

// Whether each residual is at most `tolerance` times the terms that make it up.
bool solves_ordinary(const KnownSolution& answer, const System& system, double tolerance) {
  std::vector<double> x;
  for (int i = 1; i <= 9; ++i)
    x.push_back(std::lerp(system.axis().left, system.axis().right, i / 9.37));
  Quadrature quadrature{{}, 16, system.axis().length() / 8};
  for (int k = system.structure.nested_integrals ? 2 : 100; k > 0; --k)
    quadrature.breaks.push_back(system.axis().left + system.axis().length() * std::pow(4, -k));
  Collocation collocation(system, {system.equations, system.conditions}, x, quadrature);
  std::vector<double> residuals(collocation.residual_count());
  KnownTrial trial(answer);
  collocation.evaluate(trial, residuals);
  std::vector<double> terms(residuals.size());
  for (const Sensitivity& term : collocation.linearise()) {
    double usual = 0;
    for (const double value : answer.exact(term.site->unknown, x, term.order))
      usual = std::fmax(usual, std::abs(value));
    for (std::size_t i = 0; i < term.slopes.size; ++i)
      terms[term.first_row + term.rows[i]] += std::abs(term.slopes.data[i]) * usual;
  }
  return std::ranges::equal(residuals, terms, [&](double residual, double size) {
    return std::abs(residual) <= tolerance * size;
  });
}

Bindings bindings_of(const System& system) {
  return {.parameters = system.parameters,
          .definitions = &system.statement->definitions,
          .evolves = system.evolves()};
}

// The same for an evolution equation.
bool solves_evolution(std::span<const std::optional<Expression>> exact, const System& system,
                      double tolerance) {
  Graph graph = system.graph;
  Variables points(2);
  for (int i = 1; i <= 20; ++i) {
    points[0].push_back(std::lerp(system.axis().left, system.axis().right, i / 20.37));
    points[1].push_back(
        std::lerp(system.time().left, system.time().right, (7 * i % 20 + 1) / 20.61));
  }
  std::vector<NodeId> formulas;
  for (const auto& formula : exact)
    formulas.push_back(formula ? lower(*formula, bindings_of(system), graph).root : no_node);
  const auto values = [&](NodeId root) {
    const NodeId closed = graph.rewrite(root, [&](NodeId, NodeId rebuilt) {
      const Node node = graph[rebuilt];
      return node.op == Op::probe ? probed(graph, formulas[node.unknown], node) : rebuilt;
    });
    return sample_at(graph, closed, points);
  };
  const auto holds = [&](const Relation& relation) {
    std::vector<double> terms(points[0].size());
    for (const Formula::Input& input : relation.inputs) {
      double usual = 0;
      const NodeId anywhere =
          graph.rebuild(graph[input.leaf], graph.variable(), graph.variable(time_level));
      for (const double value : values(anywhere)) usual = std::fmax(usual, std::abs(value));
      std::ranges::transform(
          values(input.slope), terms, terms.begin(),
          [&](double slope, double sum) { return sum + std::abs(slope) * usual; });
    }
    // A formula may be 0/0 on an edge.
    return std::ranges::equal(values(relation.value), terms, [&](double residual, double size) {
      return std::abs(residual) <= tolerance * size ||
             (std::isnan(residual) && relation.region != Relation::Region::interior);
    });
  };
  return std::ranges::all_of(system.equations, holds) &&
         std::ranges::all_of(system.conditions, holds);
}

// The formula at x, which lies on `axis`, with removable singularities filled in.
std::vector<double> filled_in(const Graph& graph, NodeId root, const Axis& axis,
                              std::span<const double> x) {
  std::vector<double> values = sample(graph, root, x);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!std::isnan(values[i])) continue;
    const double far_end = axis.right - x[i] > x[i] - axis.left ? axis.right : axis.left;
    values[i] = limit(graph, root, x[i], far_end - x[i]);
  }
  return values;
}

}  // namespace

KnownSolution::KnownSolution(const KnownStatement& known, const System& system,
                             bool parameters_changed)
    : domain_(system.domain), written_(known.exact), tables_(known.reference.size()) {
  for (const auto& exact : known.exact)
    formulas_.push_back(exact ? lower(*exact, bindings_of(system), graph_).root : no_node);
  formulas_.resize(system.unknowns.size(), no_node);
  tables_.resize(formulas_.size());
  if (parameters_changed) {
    const double rounding = system.structure.has_integral ? 1e-9 : 1e-11;
    if (std::ranges::count(formulas_, no_node) > 0 || !solves(system, rounding))
      std::ranges::fill(formulas_, no_node);
    return;
  }
  for (std::size_t u = 0; u < known.reference.size(); ++u) {
    for (const auto& [point, value] : known.reference[u]) {
      const double x = constant_value(point, system.parameters).value;
      if (!system.axis().contains(x))
        throw InputError(point.locate(0), "this reference point is outside the domain");
      tables_[u].emplace_back(std::clamp(x, system.axis().left, system.axis().right),
                              constant_value(value, system.parameters).value);
    }
  }
}

bool KnownSolution::contradicts(const System& system) const {
  // Loosely, since a formula may hold a rounded constant.
  return std::ranges::count(formulas_, no_node) == 0 && !system.statement->is_unbounded() &&
         !solves(system, 1e-4);
}

bool KnownSolution::solves(const System& system, double tolerance) const {
  return system.evolves() ? solves_evolution(written_, system, tolerance)
                          : solves_ordinary(*this, system, tolerance);
}

std::vector<double> KnownSolution::resolving_points() const {
  std::vector<double> points;
  for (const NodeId formula : formulas_) {
    if (formula == no_node) continue;
    Encloser encloser(graph_, {&formula, 1});
    const auto variable = [](NodeId, const Segment& cell, const Enclosure*) {
      return Enclosure::variable(cell.a, cell.b);
    };
    std::ranges::copy(
        resolving_cuts(encloser, {domain_.axes[0].left, domain_.axes[0].right}, variable),
        std::back_inserter(points));
  }
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

std::vector<double> KnownSolution::exact(int unknown, std::span<const double> x, int order) const {
  Graph extended = order == 0 ? Graph() : graph_;
  NodeId root = formulas_[unknown];
  for (int k = 0; k < order; ++k) root = differentiate(extended, root);
  return filled_in(order == 0 ? graph_ : extended, root, domain_.axes[0], x);
}

std::vector<double> KnownSolution::exact(int unknown, std::span<const double> x,
                                         std::span<const double> t) const {
  const std::array point{x, t};
  std::vector<double> values = sample(graph_, formulas_[unknown], point);
  for (std::size_t i = 0; i < values.size(); ++i) {
    // The limit along x, or else along t.
    for (std::size_t along = 0; along < 2 && std::isnan(values[i]); ++along) {
      Graph graph = graph_;
      const NodeId line =
          graph.substitute(formulas_[unknown], along == 0 ? graph.variable() : graph.constant(x[i]),
                           along == 0 ? graph.constant(t[i]) : graph.variable());
      if (std::isfinite(sample(graph, line, domain_.axes[along].even_points(8))[3]))
        values[i] = filled_in(graph, line, domain_.axes[along], point[along].subspan(i, 1))[0];
    }
  }
  return values;
}

}  // namespace emden
