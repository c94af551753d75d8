#include "solvers/collocation/initial_guess.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/basis.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {

Piecewise initial_guess(const SquareProblem& square, double level) {
  const System& system = square.system;
  const double half = system.axis().length() / 2;
  const int terms = std::min<int>(max_order, std::ranges::max(system.structure.orders) + 2);
  const Piece blank{system.axis().left,         system.axis().right,
                    system.axis().left + half,  half,
                    std::vector<double>(terms), {}};
  Piecewise guess{system.axis().variable, system.unknowns, "", {system.unknowns.size(), {blank}}};
  for (auto& function : guess.pieces) function[0].series[0] = level;
  if (square.conditions.empty()) return guess;

  Collocation conditions(system, {square.conditions}, {}, Quadrature{{}, 16});
  PiecewiseTrial trial(guess);
  const Eigen::Index columns = terms * std::ssize(guess.pieces);
  Eigen::VectorXd residuals(square.conditions.size());
  Eigen::VectorXd expense(columns);
  for (Eigen::Index j = 0; j < columns; ++j)
    expense[j] = std::pow(std::pow(1e12, 1.0 / terms), j % terms);
  for (int round = 0; round < (system.structure.linear ? 2 : 12); ++round) {
    conditions.evaluate(trial, span_of(residuals));
    RowMatrix jacobian = RowMatrix::Zero(residuals.size(), columns);
    for (const Sensitivity& term : conditions.linearise()) {
      std::vector<double> values(term.site->x.size);
      Derivatives wanted;
      wanted.want(term.order, values.data());
      for (int j = 0; j < terms; ++j) {
        Piece unit = blank;
        unit.series[j] = 1;
        sample_piece(unit, nullptr, term.site->x.values(), wanted);
        term.for_each([&](std::size_t, int row, int point, double slope) {
          jacobian(row, term.site->unknown * terms + j) += slope * values[point];
        });
      }
    }
    jacobian *= expense.cwiseInverse().asDiagonal();
    const Eigen::VectorXd rows =
        jacobian.cwiseAbs().rowwise().maxCoeff().cwiseMax(1e-100).cwiseInverse();
    Ridge ridge;
    ridge.factor(rows.asDiagonal() * jacobian, Eigen::VectorXd::Constant(columns, 1e-13));
    const Eigen::VectorXd step = ridge.step(rows.cwiseProduct(residuals)).cwiseQuotient(expense);
    if (!step.allFinite()) break;
    double largest = 0;
    for (Eigen::Index j = 0; j < columns; ++j)
      largest =
          std::max(largest, std::abs(guess.pieces[j / terms][0].series[j % terms] += step[j]));
    if (step.cwiseAbs().maxCoeff() <= 1e-6 * largest) break;
  }
  return guess;
}

std::optional<Piecewise> given_guess(const SquareProblem& square) {
  const System& system = square.system;
  if (std::ranges::count(system.guess, no_node) == std::ssize(system.guess)) return std::nullopt;
  constexpr int pieces = 8;
  constexpr int terms = 12;
  const Piecewise initial = initial_guess(square);
  Piecewise guess = initial;
  for (int u = 0; u < std::ssize(system.guess); ++u) {
    guess.pieces[u].clear();
    for (int p = 0; p < pieces; ++p) {
      const double left = std::lerp(system.axis().left, system.axis().right, 1.0 * p / pieces);
      const double right = std::lerp(system.axis().left, system.axis().right, (p + 1.0) / pieces);
      Piece& piece = guess.pieces[u].emplace_back(
          Piece{left, right, (left + right) / 2, (right - left) / 2, {}, {}});
      std::vector<double> x = chebyshev_points(terms);
      for (double& point : x) point = piece.centre + piece.half * point;
      const std::vector<double> values = system.guess[u] == no_node
                                             ? initial.evaluate(u, x)
                                             : sample(system.graph, system.guess[u], x);
      for (int k = 0; k < terms; ++k)
        piece.series.push_back(chebyshev_functional(terms, k).dot(
            Eigen::Map<const Eigen::VectorXd>(values.data(), terms)));
    }
  }
  return guess;
}

std::vector<Piecewise> other_guesses(const SquareProblem& square, const Piecewise& initial) {
  std::vector<Piecewise> guesses;
  for (const double amount : {1.0, -1.0, 0.3, 3.0, -3.0, 10.0, 0.03, 100.0}) {
    // Where the conditions leave the level free, as periodic ones do, move it. Else add a bump.
    Piecewise& guess = guesses.emplace_back(initial_guess(square, amount));
    for (std::size_t u = 0; u < guess.pieces.size(); ++u) {
      std::vector<double>& series = guess.pieces[u][0].series;
      if (std::abs(series[0] - initial.pieces[u][0].series[0]) > 0.1 * std::abs(amount)) continue;
      series = initial.pieces[u][0].series;
      if (square.origin) {  // all that is open is the highest derivative
        series[std::min<std::size_t>(square.system.structure.orders[u], series.size() - 1)] +=
            amount;
        continue;
      }
      const double size = std::abs(series[0]) + std::abs(series[1]);
      const double height = amount * (size > 1e-100 ? size / 2 : 1);
      series.resize(std::max<std::size_t>(series.size(), 3));
      series[0] += height / 2;
      series[2] -= height / 2;
    }
  }
  return guesses;
}

}  // namespace emden
