#include "solvers/collocation/initial_guess.hpp"

#include <algorithm>
#include <array>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "core/numerics/chebyshev.hpp"
#include "core/numerics/ridge.hpp"
#include "problems/language/tape.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {
namespace {

Start start_from(const SquareProblem& square, Piecewise guess) {
  return {square.system.axis().even_points(5),
          [function = std::make_shared<const Piecewise>(std::move(guess))](
              int unknown, int order, std::span<const double> x, double* out) {
            Derivatives wanted;
            wanted.want(order, out);
            sample_pieces(function->pieces[unknown], nullptr, x, wanted);
          }};
}

// Conditions that share no unknown are met apart, so that a large system costs no more than its
// size.
struct Group {
  std::vector<int> rows;
  std::vector<int> unknowns;
};

std::vector<Group> groups_of(const System& system, std::span<const Relation> conditions) {
  boost::disjoint_sets_with_storage<> sets(system.unknowns.size());
  std::vector<int> first_unknowns;
  for (const Relation& condition : conditions) {
    int& first = first_unknowns.emplace_back(-1);
    for (const NodeId id : system.graph.all_steps({&condition.value, 1})) {
      if (system.graph[id].op != Op::probe) continue;
      if (first < 0) first = system.graph[id].unknown;
      sets.union_set(first, system.graph[id].unknown);
    }
  }
  std::vector<Group> groups(system.unknowns.size());
  for (int row = 0; row < std::ssize(conditions); ++row)
    groups[sets.find_set(first_unknowns[row])].rows.push_back(row);
  for (int u = 0; u < std::ssize(groups); ++u) groups[sets.find_set(u)].unknowns.push_back(u);
  std::erase_if(groups, [](const Group& group) { return group.rows.empty(); });
  return groups;
}

// Gauss-Newton steps of least size, in a norm that makes each higher degree far dearer.
Piecewise polynomials(const SquareProblem& square, double level) {
  const System& system = square.system;
  const Axis& axis = system.axis();
  const int terms = std::clamp(square.layout.depth + 2, 3, max_order);
  const Piece blank{axis.left,
                    axis.right,
                    axis.left + axis.length() / 2,
                    axis.length() / 2,
                    std::vector<double>(terms),
                    {}};
  Piecewise guess{axis.variable, system.unknowns, "", {system.unknowns.size(), {blank}}};
  for (int u = 0; u < std::ssize(guess.pieces); ++u)
    guess.pieces[u][0].series[0] =
        u < system.functions() ? level : system.graph[system.guess[u]].value;
  if (square.conditions.empty()) return guess;

  std::vector<Relation> relations;
  for (const int condition : square.conditions) relations.push_back(system.conditions[condition]);
  const std::vector<Group> groups = groups_of(system, relations);
  Collocation conditions(system, {relations}, {}, Quadrature{{}, 16});
  PiecewiseTrial trial(guess);
  Eigen::VectorXd residuals(relations.size());
  Eigen::RowVectorXd cheapness(terms);
  for (int j = 0; j < terms; ++j) cheapness[j] = std::pow(1e12, -1.0 * j / terms);
  const bool is_linear =
      std::ranges::all_of(relations,
                          [&](const Relation& one) { return one.is_linear(system.graph); }) &&
      system.structure.point_conditions;
  for (int round = 0; round < (is_linear ? 1 : 12); ++round) {
    conditions.evaluate(trial, span_of(residuals));
    std::map<std::pair<int, int>, Eigen::RowVectorXd> slopes;  // by row and unknown
    for (const Sensitivity& term : conditions.linearise()) {
      if (term.site->unknown >= system.functions()) continue;  // a constant keeps its first value
      std::vector<double> values(term.site->x.size);
      Derivatives wanted;
      wanted.want(term.order, values.data());
      Eigen::RowVectorXd& own =
          slopes.try_emplace({term.first_row, term.site->unknown}, Eigen::RowVectorXd::Zero(terms))
              .first->second;
      Piece unit = blank;
      for (int j = 0; j < terms; unit.series[j++] = 0) {
        unit.series[j] = cheapness[j];
        sample_piece(unit, nullptr, term.site->x.values(), wanted);
        term.for_each(
            [&](std::size_t, int, int point, double slope) { own[j] += slope * values[point]; });
      }
    }
    for (const auto& [rows, unknowns] : groups) {
      RowMatrix jacobian = RowMatrix::Zero(std::ssize(rows), terms * std::ssize(unknowns));
      for (int i = 0; i < std::ssize(rows); ++i)
        for (int k = 0; k < std::ssize(unknowns); ++k)
          if (const auto own = slopes.find({rows[i], unknowns[k]}); own != slopes.end())
            jacobian.block(i, k * terms, 1, terms) = own->second;
      const Eigen::VectorXd scales =
          jacobian.cwiseAbs().rowwise().maxCoeff().cwiseMax(1e-100).cwiseInverse();
      Ridge ridge;
      ridge.factor(scales.asDiagonal() * jacobian,
                   Eigen::VectorXd::Constant(jacobian.cols(), 1e-13));
      const Eigen::VectorXd step = ridge.step(scales.cwiseProduct(residuals(rows)));
      for (Eigen::Index j = 0; j < step.size() && step.allFinite(); ++j)
        guess.pieces[unknowns[j / terms]][0].series[j % terms] += step[j] * cheapness[j % terms];
    }
  }
  return guess;
}

}  // namespace

Start initial_guess(const SquareProblem& square, double level) {
  return start_from(square, polynomials(square, level));
}

std::optional<Start> given_guess(const SquareProblem& square) {
  const System& system = square.system;
  if (std::ranges::count(system.guess, no_node) == system.functions()) return std::nullopt;
  constexpr int pieces = 4;
  constexpr int terms = 16;
  Piecewise guess =
      std::ranges::count(system.guess, no_node) > 0 ? polynomials(square, 0) : Piecewise{};
  guess.pieces.resize(system.guess.size());
  const std::vector<double> mesh = system.axis().even_points(pieces + 1);
  const CollocationRule& rule = CollocationRule::of(Nodes::gauss, terms, 1);
  std::vector<double> x;
  for (int p = 0; p < pieces; ++p)
    for (const double node : rule.nodes) x.push_back(std::lerp(mesh[p], mesh[p + 1], node));
  for (int u = 0; u < std::ssize(system.guess); ++u) {
    if (system.guess[u] == no_node) continue;
    const std::vector<double> values = sample(system.graph, system.guess[u], x);
    guess.pieces[u].clear();
    for (int p = 0; p < pieces; ++p) {
      const double half = (mesh[p + 1] - mesh[p]) / 2;
      Piece& piece = guess.pieces[u].emplace_back(Piece{
          mesh[p], mesh[p + 1], mesh[p] + half, half, std::vector<double>(rule.series.rows), {}});
      multiply_each(rule.series.view.matrix(0), rule.series.rows, terms, {&values[p * terms], 0},
                    {piece.series.data(), 0}, 1);
      // High derivatives would magnify its rounding.
      const double size =
          std::abs(std::ranges::max(piece.series, {}, [](double term) { return std::abs(term); }));
      while (piece.series.size() > 1 && std::abs(piece.series.back()) <= 1e-13 * size)
        piece.series.pop_back();
    }
  }
  return start_from(square, std::move(guess));
}

std::optional<Start> other_guess(const SquareProblem& square, int number) {
  constexpr std::array amounts{1.0, 3.0, -1.0, 0.3, -3.0, 10.0, 0.03, 100.0};
  if (number >= std::ssize(amounts)) return std::nullopt;
  const double amount = amounts.at(number);
  const Piecewise initial = polynomials(square, 0);
  // Where the conditions leave the level free, as periodic ones do, move it. Else add a bump.
  Piecewise guess = polynomials(square, amount);
  for (int u = 0; u < square.system.functions(); ++u) {
    std::vector<double>& series = guess.pieces[u][0].series;
    if (std::abs(series[0] - initial.pieces[u][0].series[0]) > 0.1 * std::abs(amount)) continue;
    series = initial.pieces[u][0].series;
    if (square.origin) {  // all that is open is the highest derivative
      series[std::min<std::size_t>(square.layout.orders[u], series.size() - 1)] += amount;
      continue;
    }
    const double size = std::abs(series[0]) + std::abs(series[1]);
    const double height = amount * (size > tuning::zero ? size / 2 : 1);
    series[0] += height / 2;
    series[2] -= height / 2;
  }
  return start_from(square, std::move(guess));
}

}  // namespace emden
