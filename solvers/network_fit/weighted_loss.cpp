#include "solvers/network_fit/weighted_loss.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/discrete_system.hpp"
#include "solvers/collocation/distance.hpp"
#include "solvers/models/neurons.hpp"

namespace emden {
namespace {

// The solution's own mesh, thinned or halved towards `wanted` pieces.
std::vector<double> training_mesh(const Piecewise& near, std::size_t wanted, std::size_t most) {
  std::vector<double> mesh = mesh_of(near);
  while (mesh.size() - 1 > most) {
    std::vector<double> thinned;
    for (std::size_t i = 0; i + 1 < mesh.size(); i += 2) thinned.push_back(mesh[i]);
    thinned.push_back(mesh.back());
    mesh = thinned;
  }
  while (mesh.size() - 1 < std::min(wanted, most)) {
    std::size_t widest = 1;
    for (std::size_t i = 2; i < mesh.size(); ++i)
      if (mesh[i] - mesh[i - 1] > mesh[widest] - mesh[widest - 1]) widest = i;
    mesh.insert(mesh.begin() + static_cast<std::ptrdiff_t>(widest),
                (mesh[widest - 1] + mesh[widest]) / 2);
  }
  return mesh;
}

}  // namespace

ErrorMap::ErrorMap(const SquareProblem& square, const Piecewise& near, int neurons)
    : sizes(magnitudes(near)) {
  const System& system = square.system;
  constexpr int each = 32;
  const Basis basis(system, each);
  // Pieces would admit the rough solutions of an advanced equation.
  const std::size_t most = system.structure.advanced
                               ? 1
                               : std::max(1, std::clamp(12 * neurons, 300, 1500) / basis.width);
  const Piecewise nothing = basis.empty_solution(system);
  DiscreteSystem discrete(square, basis, Accuracy{0, false, 20},
                          training_mesh(near, 1 + 3 * neurons / each, most), Nodes::gauss, nothing);
  const Eigen::VectorXd coefficients = discrete.fit(near);
  (void)discrete.residuals(coefficients);
  points = discrete.points();
  quadrature = discrete.quadrature();
  const auto columns =
      static_cast<Eigen::Index>(points.size() * system.relaxed.size() + square.conditions.size());
  if (!discrete.factor(discrete.norms().size(coefficients))) {
    matrix.setIdentity(columns, columns);
    return;
  }
  matrix.resize(coefficients.size(), columns);
  for (Eigen::Index j = 0; j < columns; ++j)
    matrix.col(j) = discrete.solve(Eigen::VectorXd::Unit(coefficients.size(), j));
  for (std::size_t u = 0; u < sizes.size(); ++u) {
    if (sizes[u] == 0) sizes[u] = 1;
    const LocalBasis& local = basis.local_bases[u];
    const RowMatrix values = local.table(chebyshev_points(local.width), 0) /
                             (sizes[u] * std::sqrt(local.width * discrete.pieces()));
    for (int piece = 0; piece < discrete.pieces(); ++piece) {
      auto rows = matrix.middleRows(piece * basis.width + basis.first_column[u], local.width);
      rows = values * rows;
    }
  }
}

WeightedLoss::WeightedLoss(const SquareProblem& square, const ErrorMap& map,
                           const NetworkSetup& setup)
    : map_(map),
      unweighted_(make_model(square.system, setup),
                  {std::make_unique<Collocation>(
                       square.system, Collocation::Groups{square.system.relaxed, square.conditions},
                       map.points, map.quadrature),
                   std::vector<double>(map.matrix.cols(), 1)}),
      width_(setup.neurons),
      half_(square.system.axis().length() / 2),
      centre_(square.system.axis().left + half_),
      raw_residuals_(map.matrix.cols()) {}

std::vector<double> WeightedLoss::in_x(std::span<const double> weights) const {
  std::vector<double> result(weights.begin(), weights.end());
  for (std::size_t u = 0; u < map_.sizes.size(); ++u) {
    const Neurons neurons(network_of(std::span(result), width_, u));
    for (Eigen::Index j = 0; j < width_; ++j) {
      neurons.a[j] *= map_.sizes[u];
      neurons.w[j] /= half_;
      neurons.b[j] -= centre_ * neurons.w[j];
    }
  }
  return result;
}

void WeightedLoss::residuals(std::span<const double> weights, std::span<double> residuals) {
  unweighted_.residuals(in_x(weights), span_of(raw_residuals_));
  Eigen::Map<Eigen::VectorXd>(residuals.data(), map_.matrix.rows()).noalias() =
      map_.matrix * raw_residuals_;
}

void WeightedLoss::jacobian(std::span<const double> weights, std::span<double> residuals,
                            std::span<double> jacobian) {
  raw_jacobian_.resize(raw_residuals_.size(), std::ssize(weights));
  unweighted_.jacobian(in_x(weights), span_of(raw_residuals_), span_of(raw_jacobian_));
  // The chain rule through `in_x`.
  for (Eigen::Index row = 0; row < raw_jacobian_.rows(); ++row) {
    for (std::size_t u = 0; u < map_.sizes.size(); ++u) {
      const Neurons by(network_of(std::span(&raw_jacobian_(row, 0), weights.size()), width_, u));
      for (Eigen::Index j = 0; j < width_; ++j) {
        by.a[j] *= map_.sizes[u];
        by.w[j] = (by.w[j] - centre_ * by.b[j]) / half_;
      }
    }
  }
  Eigen::Map<Eigen::VectorXd>(residuals.data(), map_.matrix.rows()).noalias() =
      map_.matrix * raw_residuals_;
  Eigen::Map<RowMatrix>(jacobian.data(), map_.matrix.rows(), std::ssize(weights)).noalias() =
      map_.matrix * raw_jacobian_;
}

}  // namespace emden
