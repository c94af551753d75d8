#include "solvers/numbers/tails.hpp"

#include <algorithm>

#include "solvers/numbers/gaps.hpp"

namespace emden {
namespace {

bool is_cut(const System& system, int side) {
  const WrittenAxis& axis = system.statement->axes[0];
  return (side == 0 ? axis.left : axis.right).is_infinite();
}

Piece tail_of(const System& system, const Piecewise& function, int unknown, int side) {
  const double end = side == 0 ? function.axis().left : function.axis().right;
  const double reach = std::abs(end - cut_origin(system));
  const double largest = std::ranges::max(
      largest_by_piece(function.evaluate(unknown, piece_samples(mesh_of(function)))));
  // Taylor's terms, one reach away.
  std::array<double, 3> terms{};
  for (int order = 0; order < std::clamp(system.structure.orders[unknown] + 1, 2, 3); ++order)
    terms.at(order) = function.evaluate(unknown, {&end, 1}, order)[0] * std::pow(reach, order) /
                      std::max(1, order);
  const double outwards = side == 0 ? -terms[1] : terms[1];
  const bool grows =
      std::abs(terms[0]) > largest / 2 && outwards / terms[0] > 0.2 && outwards / terms[0] < 20;
  const bool bends = grows && terms[2] / terms[0] > 0.2 && terms[2] / terms[0] < 20;
  Piece tail{side == 0 ? -HUGE_VAL : end, side == 0 ? end : HUGE_VAL, end, reach, {terms[0]}, {}};
  if (grows) tail.series.push_back(terms[1]);
  if (bends) tail.series = {terms[0] + terms[2] / 2, terms[1], terms[2] / 2};
  return tail;
}

}  // namespace

System cut_at(const System& system, std::array<double, 2> cuts, double factor) {
  Posing posing = system.posing;
  posing.cuts = {cuts[0] * factor, cuts[1] * factor};
  return posing.cuts == system.posing.cuts ? system : reposed(system, std::move(posing));
}

double cut_origin(const System& system) {
  return !is_cut(system, 0) ? system.axis().left : !is_cut(system, 1) ? system.axis().right : 0;
}

Piecewise with_tails(const System& system, Piecewise function) {
  std::vector<std::array<Piece, 2>> tails;
  for (int u = 0; u < std::ssize(function.pieces); ++u) {
    tails.emplace_back();
    for (const int side : {0, 1})
      if (is_cut(system, side)) tails[u].at(side) = tail_of(system, function, u, side);
  }
  for (std::size_t u = 0; u < tails.size(); ++u) {
    std::vector<Piece>& pieces = function.pieces[u];
    if (is_cut(system, 0)) pieces.insert(pieces.begin(), tails[u][0]);
    if (is_cut(system, 1)) pieces.push_back(tails[u][1]);
  }
  return function;
}

void add_tails(const System& system, CheckedSolution& answer) {
  // The bounds have a piece for each such factor in the distance, and the last holds for ever.
  constexpr double factor = 8;
  constexpr int stretches = 12;
  answer.answer = with_tails(system, std::move(answer.answer));
  ErrorBounds& bounds = answer.errors;
  for (int side = 0; side < 2 && !bounds.empty(); ++side) {
    if (!is_cut(system, side)) continue;
    const auto degree_of = [&](int u) {
      const std::vector<Piece>& pieces = answer.answer.pieces[u];
      return static_cast<int>((side == 0 ? pieces.front() : pieces.back()).series.size()) - 1;
    };
    const ErrorBounds inner = bounds;
    const double end = side == 0 ? inner.mesh.front() : inner.mesh.back();
    const double reach = end - cut_origin(system);
    bool any_grows = false;
    for (int u = 0; u < std::ssize(inner.errors); ++u) any_grows |= degree_of(u) > 0;
    for (int k = 1; k <= (any_grows ? stretches : 1); ++k) {
      const double distance = reach * (std::pow(factor, k) - 1);
      bounds.mesh.insert(side == 0 ? bounds.mesh.begin() : bounds.mesh.end(), end + distance);
      for (int u = 0; u < std::ssize(inner.errors); ++u) {
        std::vector<double> own(inner.levels(u));
        for (int order = 0; order < std::ssize(own); ++order) {
          for (int term = order; term <= std::max(order, degree_of(u)); ++term)
            own[order] += inner.at(u, term, end) * std::pow(std::abs(distance), term - order);
          if (k == stretches && order < degree_of(u)) own[order] = HUGE_VAL;
        }
        bounds.errors[u].insert(side == 0 ? bounds.errors[u].begin() : bounds.errors[u].end(),
                                own.begin(), own.end());
      }
    }
  }
}

void add_far_points(const System& system, std::array<double, 2> from, double ratio,
                    std::vector<double>& mesh) {
  for (const int side : {0, 1}) {
    if (!is_cut(system, side)) continue;
    const double whole = system.posing.cuts.at(side) / from.at(side);
    const double count = std::ceil(std::log(whole) / std::log(ratio) - 1e-9);
    for (int k = 0; k < count; ++k)
      mesh.push_back(cut_origin(system) +
                     (2 * side - 1) * from.at(side) * std::pow(whole, k / count));
  }
}

}  // namespace emden
