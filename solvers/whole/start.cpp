#include "solvers/whole/start.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/basis.hpp"
#include "suite/model/solution_trial.hpp"

namespace emden {

Solution plain_guess(const Task& task, double level) {
  const System& system = task.system;
  const double half = system.length() / 2;
  const int terms = std::min<int>(most_order, std::ranges::max(system.structure.orders) + 2);
  const Piece blank{system.left, system.right, system.left + half, half, std::vector<double>(terms),
                    {}};
  Solution guess{system.variable, system.unknowns, "", {system.unknowns.size(), {blank}}};
  for (auto& function : guess.pieces) function[0].series[0] = level;
  if (task.conditions.empty()) return guess;

  Collocation conditions(system, {}, {}, task.conditions, Quadrature{{}, 16});
  SolutionTrial trial(guess);
  const Eigen::Index columns = terms * std::ssize(guess.pieces);
  Eigen::VectorXd residuals(task.conditions.size());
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
        for (std::size_t i = 0; i < term.slopes.size; ++i)
          if (term.points[i] >= 0)
            jacobian(term.first_row + term.rows[i], term.site->unknown * terms + j) +=
                term.slopes.data[i] * values[term.points[i]];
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

std::optional<Solution> given_guess(const Task& task) {
  const System& system = task.system;
  if (std::ranges::count(system.guess, no_node) == std::ssize(system.guess)) return std::nullopt;
  constexpr int pieces = 8;
  constexpr int terms = 12;
  const Solution plain = plain_guess(task);
  Solution guess = plain;
  for (int u = 0; u < std::ssize(system.guess); ++u) {
    guess.pieces[u].clear();
    for (int p = 0; p < pieces; ++p) {
      const double left = std::lerp(system.left, system.right, 1.0 * p / pieces);
      const double right = std::lerp(system.left, system.right, (p + 1.0) / pieces);
      Piece& piece = guess.pieces[u].emplace_back(
          Piece{left, right, (left + right) / 2, (right - left) / 2, {}, {}});
      std::vector<double> x = chebyshev_points(terms);
      for (double& point : x) point = piece.centre + piece.half * point;
      const std::vector<double> values = system.guess[u] == no_node
                                             ? plain.evaluate(u, x)
                                             : sample(system.graph, system.guess[u], x);
      for (int k = 0; k < terms; ++k)
        piece.series.push_back(chebyshev_functional(terms, k).dot(
            Eigen::Map<const Eigen::VectorXd>(values.data(), terms)));
    }
  }
  return guess;
}

std::vector<Solution> other_guesses(const Task& task, const Solution& plain) {
  std::vector<Solution> guesses;
  for (const double amount : {1.0, -1.0, 0.3, 3.0, -3.0, 10.0, 0.03, 100.0}) {
    // Where the conditions leave the level free, as periodic ones do, move it. Else add a bump.
    Solution& guess = guesses.emplace_back(plain_guess(task, amount));
    for (std::size_t u = 0; u < guess.pieces.size(); ++u) {
      std::vector<double>& series = guess.pieces[u][0].series;
      if (std::abs(series[0] - plain.pieces[u][0].series[0]) > 0.1 * std::abs(amount)) continue;
      series = plain.pieces[u][0].series;
      if (task.origin) {  // all that is open is the highest derivative
        series[std::min<std::size_t>(task.system.structure.orders[u], series.size() - 1)] += amount;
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
