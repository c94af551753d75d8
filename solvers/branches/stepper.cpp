#include "solvers/branches/stepper.hpp"

#include <algorithm>

#include <numeric>
#include "solvers/branches/prediction.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/gaps.hpp"
#include "solvers/numbers/numbers.hpp"
#include "solvers/numbers/tails.hpp"

namespace emden {
namespace {

constexpr std::size_t coordinates_a_function = 24;

// Through three points.
struct Parabola {
  Parabola(std::span<const double, 3> t, std::span<const double, 3> f) {
    const double first = (f[1] - f[0]) / (t[1] - t[0]);
    bend = ((f[2] - f[1]) / (t[2] - t[1]) - first) / (t[2] - t[0]);
    vertex = std::midpoint(t[0], t[1]) - first / (2 * bend);
  }
  double bend, vertex;
};

}  // namespace

Stepper::Stepper(const System& system, double tolerance, WorkBudget& budget)
    : system_(system), tolerance_(tolerance), budget_(budget), anchor_(cut_origin(system)) {
  const auto& probes = system.structure.condition_probes;
  if (!probes.empty() && !system.statement->is_unbounded()) anchor_ = probes[0].x;
}

std::vector<Stepper::Coordinate> Stepper::coordinates(const CheckedSolution& answer) const {
  std::vector<Coordinate> all{parameter()};
  for (int u = system_.functions(); u < all[0].unknown; ++u) all.push_back({u, anchor_});
  std::vector<double> mesh = mesh_of(answer.answer);
  Axis reach = system_.axis();
  // The inner part of a cut domain is the same for any later cut.
  if (answer.cuts[0] > 0) reach.left = cut_origin(system_) - answer.cuts[0] / 2;
  if (answer.cuts[1] > 0) reach.right = cut_origin(system_) + answer.cuts[1] / 2;
  std::vector<double> x = reach.even_points(9);
  std::erase_if(mesh, [&](double point) { return point <= reach.left || point >= reach.right; });
  for (std::size_t k = 0; k < std::min(mesh.size(), coordinates_a_function); ++k)
    x.push_back(mesh[k * mesh.size() / std::min(mesh.size(), coordinates_a_function)]);
  for (int u = 0; u < system_.functions(); ++u)
    for (const double point : x) all.push_back({u, point});
  return all;
}

std::optional<CheckedSolution> Stepper::solve(Coordinate fixed, double value,
                                              const Neighbour& neighbour) {
  Posing posing = system_.posing;
  posing.pin = {fixed.unknown, 0, fixed.x, value};
  for (const int side : {0, 1})
    posing.cuts.at(side) = std::max(posing.cuts.at(side), neighbour.cuts.at(side));
  // The constants' first values give them their scales, and place the features of a cut domain.
  Assignments values;
  for (const int sought : posing.sought) {
    const int unknown = system_.functions() + static_cast<int>(values.size());
    values.emplace_back(sought, neighbour.terms[0].function->evaluate(unknown, {&anchor_, 1})[0]);
  }
  const System pinned = reposed(system_, std::move(posing), values);
  CheckedSolution found = budget_.with_share(tuning::unlikely_share * budget_.whole_work, [&] {
    return std::move(
        solve_once(pinned, {tolerance_, solving_tolerance(pinned, tolerance_), false, &neighbour},
                   budget_)[0]);
  });
  if (!found.errors.empty() && found.finding.estimated_error <= tolerance_) return found;
  failure_ = found.finding;
  failure_.tolerance = tolerance_;
  return std::nullopt;
}

// By parabolas through ever closer points. The parameter's error is second order in the place's.
std::optional<CheckedSolution> Stepper::locate_fold(std::array<const CheckedSolution*, 3> around,
                                                    Coordinate along) {
  constexpr double closing = 12;
  std::array<CheckedSolution, 3> points{*around[0], *around[1], *around[2]};
  std::array<double, 3> t{};
  std::array<double, 3> values{};
  double spacing = 0;
  double vertex = 0;
  double doubt = 0;  // of the vertex
  for (int round = 0; round < 8; ++round) {
    std::ranges::transform(points, t.begin(),
                           [&](const CheckedSolution& one) { return along.of(one); });
    std::ranges::transform(points, values.begin(),
                           [&](const CheckedSolution& one) { return parameter().of(one); });
    const Parabola parabola(t, values);
    if (!std::isfinite(parabola.vertex)) return std::nullopt;
    spacing = std::abs(t[2] - t[0]) / 2;
    const double noise =
        points[1].errors.at(parameter().unknown, 0, anchor_) / std::abs(parabola.bend);
    const double before =
        std::exchange(vertex, std::clamp(parabola.vertex, t[1] - 2 * spacing, t[1] + 2 * spacing));
    const double move = std::abs(vertex - before);
    doubt = (round == 0 ? spacing : move / 4) + noise / spacing;
    const std::array<const CheckedSolution*, 3> answers{points.data(), &points[1], &points[2]};
    const bool is_inside = std::abs(vertex - t[1]) < spacing;
    if ((round > 1 && is_inside &&
         std::abs(parabola.bend) * doubt * doubt <
             tuning::rough * tolerance_ * std::abs(values[1])) ||
        (round > 0 && noise / spacing > move / closing) || round == 7) {
      std::optional<CheckedSolution> fold = solve(along, vertex, extrapolated(answers, t, vertex));
      if (!is_inside) doubt = std::max(doubt, move);
      for (std::size_t n = 0; fold && n < fold->numbers.size(); ++n) {
        std::ranges::transform(points, values.begin(),
                               [&](const CheckedSolution& one) { return one.numbers[n].value; });
        const Parabola own(t, values);
        const double slope = own.bend == 0 ? (values[2] - values[0]) / (t[2] - t[0])
                                           : 2 * own.bend * (vertex - own.vertex);
        fold->numbers[n].error += (std::abs(slope) + std::abs(own.bend) * doubt) * doubt;
      }
      if (fold) {
        const ErrorBounds gaps = gaps_between(points[0].answer, points[2].answer, fold->errors);
        add_gaps(fold->errors, gaps, doubt / (2 * spacing));
      }
      return fold;
    }
    const double step = std::copysign(spacing / (is_inside ? closing : 1), t[2] - t[0]);
    std::array<CheckedSolution, 3> next;
    for (int k = 0; k < 3; ++k) {
      std::optional<CheckedSolution> found =
          solve(along, vertex + (k - 1) * step, extrapolated(answers, t, vertex + (k - 1) * step));
      if (!found) return std::nullopt;
      next.at(k) = std::move(*found);
    }
    points = std::move(next);
  }
  return std::nullopt;
}

}  // namespace emden
