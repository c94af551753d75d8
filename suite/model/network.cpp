#include "suite/model/network.hpp"

#include <fmt/core.h>

#include <cmath>

#include "suite/core/error.hpp"
#include "suite/model/network_loss.hpp"
#include "suite/model/solution_trial.hpp"

namespace emden {
namespace {

std::unique_ptr<Collocation> papers_collocation(const System& system, int points,
                                                std::vector<double> breaks) {
  if (points < 1 || points > most_points)
    throw InputError(fmt::format("the grid must have from 1 to {} points", most_points));
  std::vector<double> grid;
  for (int i = 1; i <= points; ++i)
    grid.push_back(std::lerp(system.left, system.right, 1.0 * i / points));
  return std::make_unique<Collocation>(system, system.equations, grid, system.conditions,
                                       Quadrature{std::move(breaks), 16, system.length() / 2});
}

// Makes the sum of squares a mean over the grid plus a mean over the conditions.
std::vector<double> mean_scales(const System& system, int points) {
  const std::size_t rows = system.equations.size() * points;
  std::vector<double> scales(rows, 1 / std::sqrt(rows));
  scales.resize(rows + system.conditions.size(), 1 / std::sqrt(system.conditions.size()));
  return scales;
}

}  // namespace

std::unique_ptr<LeastSquares> make_network_loss(const Problem& problem, const NetworkSetup& setup) {
  if (setup.neurons < 1 || setup.neurons > most_neurons)
    throw InputError(fmt::format("a network must have from 1 to {} neurons", most_neurons));
  const System& system = *problem.system;
  auto collocation = papers_collocation(system, setup.points, {system.left});
  return std::make_unique<NetworkLoss>(problem.system, std::move(collocation),
                                       find_activation(setup.activation), setup.neurons,
                                       mean_scales(system, setup.points));
}

Solution network_solution(const Problem& problem, const NetworkSetup& setup,
                          std::span<const double> weights) {
  const std::size_t each = 3 * static_cast<std::size_t>(setup.neurons);
  if (weights.size() != each * problem.unknowns.size())
    throw InputError(fmt::format("expected {} weights, but got {}", each * problem.unknowns.size(),
                                 weights.size()));
  Solution solution{problem.variable, problem.unknowns, setup.activation, {}};
  for (std::size_t u = 0; u < problem.unknowns.size(); ++u) {
    const auto own = weights.subspan(u * each, each);
    solution.pieces.push_back(
        {Piece{problem.left, problem.right, 0, 1, {}, {own.begin(), own.end()}}});
  }
  return solution;
}

double papers_loss(const Problem& problem, const Solution& solution, int points) {
  std::vector<double> breaks;
  for (const Piece& piece : solution.pieces.front()) breaks.push_back(piece.left);
  const auto collocation = papers_collocation(*problem.system, points, breaks);
  std::vector<double> residuals(collocation->residual_count());
  SolutionTrial trial(solution);
  collocation->evaluate(trial, residuals);
  double loss = 0;
  auto residual = residuals.begin();
  for (const double scale : mean_scales(*problem.system, points))
    loss += std::pow(scale * *residual++, 2);
  return loss;
}

}  // namespace emden
