#include "solvers/numbers/measure.hpp"

#include <algorithm>

#include "core/numerics/chebyshev.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/discretisation/series_bounds.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/gaps.hpp"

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

// A value is measured by its piece. Only one that is not magnified may also be by the whole
// unknown.
double reach_of_point(const CheckedSolution& answer, int unknown, int order, double x, double slope,
                      double length) {
  const std::vector<Piece>& pieces = answer.answer.pieces[unknown];
  const Piece& piece = pieces[piece_at(pieces, x)];
  const double near =
      std::isfinite(piece.right - piece.left)
          ? largest_by_piece(answer.answer.evaluate(
                unknown, piece_samples(std::array{piece.left, piece.right}), order))[0]
          : 0;
  return std::max(slope * near,
                  std::min(slope, 1.0) * answer.scales[unknown] / std::pow(length, order));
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
  PointReading reading(system, relation, trial, quadrature);
  NamedNumber number{relation.text, reading.value};
  for (const Sensitivity& term : reading.collocation.linearise()) {
    const int u = term.site->unknown;

    term.for_each([&](std::size_t, int, int point, double slope) {
      // The root of what is 0 at one node of an integral has an infinite slope, and no weight.
      if (!std::isfinite(slope) && term.slopes.size > 1) return;
      const double error = answer.errors.at(u, term.order, term.site->x.data[point]);
      number.error += error > 0 ? std::abs(slope) * error : 0;
      number.reach += term.slopes.size > 1
                          ? std::abs(slope * term.site->values.out[term.order][point])
                          : reach_of_point(answer, u, term.order, term.site->x.data[point],
                                           std::abs(slope), axis.length());
    });
  }

  if (integrates(system, relation)) {
    quadrature.points = 11;
    number.error +=
        std::abs(PointReading(system, relation, trial, quadrature).value - number.value);
  }
  const auto [least, most] = reading.collocation.moving_range();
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
