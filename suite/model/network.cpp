#include "suite/model/network.hpp"

#include <fmt/core.h>

#include <cmath>

#include "suite/core/error.hpp"
#include "suite/model/network_loss.hpp"
#include "suite/model/solution_trial.hpp"

namespace emden {
namespace {

std::vector<double> papers_grid(const System& system, int points) {
  if (points < 1 || points > most_points)
    throw InputError(fmt::format("the grid must have from 1 to {} points", most_points));
  std::vector<double> grid(points);
  for (int i = 0; i < points; ++i)
    grid[i] = std::lerp(system.left, system.right, (i + 1.0) / points);
  return grid;
}

Quadrature papers_quadrature(const System& system, std::vector<double> breaks) {
  return {std::move(breaks), 16, system.length() / 2};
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
  auto collocation =
      std::make_unique<Collocation>(system, system.equations, papers_grid(system, setup.points),
                                    system.conditions, papers_quadrature(system, {system.left}));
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
  const System& system = *problem.system;
  const std::vector<double> grid = papers_grid(system, points);
  // The relaxed equations, since rounding may take y^1.5 of a y just below 0.
  Collocation collocation(
      system, system.relaxed, grid, system.conditions,
      papers_quadrature(system, system.structure.nested_integrals ? std::vector{system.left}
                                                                  : mesh_of(solution)));
  std::vector<double> residuals(collocation.residual_count());
  SolutionTrial trial(solution);
  collocation.evaluate(trial, residuals);
  const std::vector<double> weights = sample(system.graph, system.weight, grid);
  for (std::size_t row = 0; row < system.relaxed.size() * grid.size(); ++row)
    residuals[row] *= weights[row % grid.size()];
  double loss = 0;
  auto residual = residuals.begin();
  for (const double scale : mean_scales(system, points)) loss += std::pow(scale * *residual++, 2);
  return loss;
}

}  // namespace emden
