#include "solvers/numbers/measure.hpp"

#include <algorithm>

#include "core/numerics/chebyshev.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/discretisation/series_bounds.hpp"
#include "solvers/numbers/coordinates.hpp"

namespace emden {
namespace {

Enclosure enclosure_of(const Piecewise& function, const Node& probe, const Enclosure& location) {
  const std::span<const Piece> pieces = function.pieces[probe.unknown];
  const std::size_t first = piece_at(pieces, location.range.low);
  const std::size_t last = piece_at(pieces, location.range.high);
  Enclosure whole;
  SeriesBounds bounds;
  for (std::size_t k = first; k <= last; ++k) {
    const Piece& piece = pieces[k];
    std::vector<double> series = piece.series;
    for (int order = 0; order < probe.order; ++order) {
      series.push_back(0);
      differentiate_chebyshev_series(series);
      for (double& term : series) term /= piece.half;
    }
    bounds.assign(series);
    const auto local = [&](double x) {
      return std::clamp((x - piece.centre) / piece.half, -1.0, 1.0);
    };
    const Enclosure own =
        bounds.enclose(local(location.range.low), local(location.range.high), 1 / piece.half);
    if (k == first) whole = own;
    whole = {whole.first, own.last, whole.range.with(own.range), whole.slope.with(own.slope)};
  }
  if (location.first > location.last) std::swap(whole.first, whole.last);
  return Enclosure::plain(whole.first, whole.last, whole.range, whole.slope * location.slope);
}

// One relation on a function, by one rule of quadrature.
struct PointReading {
  PointReading(const System& system, const Relation& relation, TrialFunction& trial,
               const Quadrature& quadrature)
      : collocation(system, {{&relation, 1}}, {}, quadrature) {
    collocation.evaluate(trial, {&value, 1});
  }

  Collocation collocation;
  double value = 0;
};

// Whether it stays bounded wherever its inputs go within their errors. Only then does a value that
// is within its own error of 0 mean that it is small.
bool has_no_pole(const System& system, const Relation& relation) {
  const Graph& graph = system.graph;
  const auto may_vanish = [&](NodeId divisor) {
    return std::ranges::any_of(graph.steps(divisor), [&](NodeId id) {
      const Op op = graph[id].op;
      return graph.has_state(id) && (op == Op::probe ? graph[id].unknown < system.functions()
                                                     : op != Op::multiply && op != Op::power);
    });
  };
  return std::ranges::none_of(graph.all_steps({&relation.value, 1}), [&](NodeId id) {
    const Node node = graph[id];
    if (node.op == Op::divide) return may_vanish(node.b);
    if (node.op == Op::power || node.op == Op::signed_power)
      return !(graph.number(node.b) > 0) && may_vanish(node.a);
    return graph.has_state(id) &&
           (node.op == Op::log || node.op == Op::tan || node.op == Op::gamma);
  });
}

// Where the solution vanishes at a limit, a root of it is singular there.
void grade_towards_limits(const System& system, const Relation& relation,
                          std::vector<double>& breaks) {
  const std::vector<double> mesh = breaks;
  for (const NodeId id : relation.value_steps) {
    const Node node = system.graph[id];
    for (const NodeId limit : {node.a, node.b}) {
      const std::optional<double> x =
          node.op == Op::integral ? system.graph.number(limit) : std::nullopt;
      if (!x) continue;
      const auto after = std::ranges::upper_bound(mesh, *x);
      const auto before = std::ranges::lower_bound(mesh, *x);
      for (const double other :
           {after != mesh.end() ? *after : *x, before != mesh.begin() ? before[-1] : *x})
        for (int k = 1; k <= 16 && std::abs(other - *x) * std::pow(4, -k) > 1e-13 * std::abs(*x) &&
                        std::isfinite(other);
             ++k)
          breaks.push_back(std::lerp(*x, other, std::pow(4, -k)));
    }
  }
  std::ranges::sort(breaks);
  breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());
}

bool integrates(const System& system, const Relation& relation) {
  return std::ranges::any_of(relation.value_steps,
                             [&](NodeId id) { return system.graph[id].op == Op::integral; });
}

}  // namespace

NamedNumber measured(const System& system, const Relation& relation,
                     const CheckedSolution& answer) {
  const Axis& axis = system.axis();
  PiecewiseTrial trial(answer.answer);
  Quadrature quadrature{mesh_of(answer.answer), 16, 0,
                        [&](const Node& probe, const Enclosure& location) {
                          return enclosure_of(answer.answer, probe, location);
                        }};
  std::optional<PointReading> reading(std::in_place, system, relation, trial, quadrature);
  const auto quadrature_error = [&] {
    Quadrature other = quadrature;
    other.points = 11;
    return std::abs(PointReading(system, relation, trial, other).value - reading->value);
  };
  double error = integrates(system, relation) ? quadrature_error() : 0;
  if (error > 1e-10 * std::abs(reading->value) && reading->collocation.size() < 100'000) {
    grade_towards_limits(system, relation, quadrature.breaks);
    reading.emplace(system, relation, trial, quadrature);
    // At a singularity both rules converge slowly, and differ by only a part of their error.
    error = 4 * quadrature_error();
  }
  NamedNumber number{relation.text, reading->value, error};

  for (const Sensitivity& term : reading->collocation.linearise()) {
    const int u = term.site->unknown;
    const bool is_integrand = term.slopes.size > 1;
    const double size = is_integrand ? 0 : answer.scales[u] / std::pow(axis.length(), term.order);
    term.for_each([&](std::size_t, int, int point, double slope) {
      // The root of what is 0 at one node of an integral has an infinite slope, and no weight.
      if (!std::isfinite(slope) && is_integrand) return;
      const double own = answer.errors.at(u, term.order, term.site->x.data[point]);
      number.error += own > 0 ? std::abs(slope) * own : 0;
      // A value that is not magnified is measured by its whole unknown.
      number.reach += std::max(std::abs(slope * term.site->values.out[term.order][point]),
                               std::min(std::abs(slope), 1.0) * size);
    });
  }
  // A switch has no slope, but its place is as uncertain as the solution.
  if (std::ranges::any_of(system.graph.all_steps({&relation.value, 1}), [&](NodeId id) {
        return is_switch(system.graph[id].op) && system.graph.has_state(id);
      }))
    number.error += 10 * answer.finding.estimated_error * std::abs(number.value);
  if (!has_no_pole(system, relation)) number.reach = 0;
  const auto [least, most] = reading->collocation.moving_range();
  if (least <= most && !(axis.contains(least) && axis.contains(most))) number.value = std::nan("");
  if (std::isnan(number.error)) number.error = HUGE_VAL;
  return number;
}

std::vector<NamedNumber> numbers_of(const System& system, const CheckedSolution& answer) {
  if (answer.errors.empty()) return {};
  std::vector<NamedNumber> numbers;
  for (const auto& [parameter, value] : constants_in(system, answer.answer)) {
    const int u = system.functions() + static_cast<int>(numbers.size());
    const double first = std::abs(system.parameters[parameter].value);
    numbers.push_back({.name = system.unknowns[u],
                       .value = value,
                       .error = answer.errors.at(u, 0, system.axis().left),
                       .reach = first > 0 ? first : 1});
  }
  PiecewiseTrial trial(answer.answer);
  const Quadrature rough{mesh_of(answer.answer), 6};
  for (const System::Output& output : system.outputs) {
    NamedNumber& number = numbers.emplace_back(measured(system, output.value, answer));
    const double terms = output.rounding.value == output.value.value
                             ? number.value
                             : PointReading(system, output.rounding, trial, rough).value;
    number.error +=
        tuning::rounding_factor * roundoff * std::fmax(std::abs(terms), std::abs(number.value));
    if (!system.graph.has_state(output.deficit.value) ||
        PointReading(system, output.deficit, trial, rough).value == 0)
      continue;
    const NamedNumber deficit = measured(system, output.deficit, answer);
    if (deficit.value > 10 * deficit.error) number.value = std::nan("");
  }
  return numbers;
}

std::vector<double> number_values(const System& system, const Solution& posed) {
  std::vector<double> values;
  for (const auto& constant : constants_in(system, posed)) values.push_back(constant.second);
  const std::unique_ptr<TrialFunction> trial = posed.trial_function();
  for (const System::Output& output : system.outputs)
    values.push_back(
        PointReading(system, output.value, *trial, {posed.mesh(), 16, system.axis().length() / 16})
            .value);
  return values;
}

double relative_error(const NamedNumber& number, double tolerance) {
  if (!std::isfinite(number.value)) return HUGE_VAL;
  if (number.error == 0) return 0;
  const double least = std::min(1.0, tuning::noise / tolerance) * number.reach;
  return number.error / (number.vanishes() ? least : std::abs(number.value));
}

void weigh_numbers(Finding& finding, std::span<const NamedNumber> numbers, double tolerance) {
  if (finding.status != Status::solved && finding.status != Status::inaccurate) return;
  finding.tolerance = tolerance;
  const bool is_accurate = finding.estimated_error <= tolerance;
  for (const NamedNumber& number : numbers) {
    if (!std::isfinite(number.value)) {
      finding.status = Status::undefined_output;
      finding.names = {number.name};
      return;
    }
    const double own = std::min(1.0, relative_error(number, tolerance));
    if (own <= finding.estimated_error) continue;
    finding.estimated_error = own;
    finding.names = {number.name};
    if (is_accurate) finding.limit = Limit::number;
  }
  finding.status = finding.estimated_error <= tolerance ? Status::solved : Status::inaccurate;
}

}  // namespace emden
