#include "solvers/whole/weighted_loss.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/compare.hpp"
#include "solvers/whole/window.hpp"

namespace emden {
namespace {

// The solution's own mesh, thinned or halved towards `wanted` pieces.
std::vector<double> training_mesh(const Solution& near, std::size_t wanted, std::size_t most) {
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

ErrorMap::ErrorMap(const Task& task, const Solution& near, int neurons) : sizes(magnitudes(near)) {
  const System& system = task.system;
  constexpr int each = 32;
  const Basis basis(system, each);
  // Pieces would admit the rough solutions of an advanced equation.
  const std::size_t most = system.structure.advanced
                               ? 1
                               : std::max(1, std::clamp(12 * neurons, 300, 1500) / basis.width);
  const Solution nothing = basis.empty_solution(system);
  Window window(task, basis, Accuracy{0, false, 20},
                training_mesh(near, 1 + 3 * neurons / each, most), Nodes::gauss, nothing);
  const Eigen::VectorXd coefficients = window.fit(near);
  (void)window.residuals(coefficients);
  points = window.points();
  quadrature = window.quadrature();
  const auto columns =
      static_cast<Eigen::Index>(points.size() * system.relaxed.size() + task.conditions.size());
  if (!window.factor(window.size(coefficients))) {
    matrix.setIdentity(columns, columns);
    return;
  }
  matrix.resize(coefficients.size(), columns);
  for (Eigen::Index j = 0; j < columns; ++j)
    matrix.col(j) = window.solve(Eigen::VectorXd::Unit(coefficients.size(), j));
  for (std::size_t u = 0; u < sizes.size(); ++u) {
    if (sizes[u] == 0) sizes[u] = 1;
    const Form& form = basis.forms[u];
    const RowMatrix values = form.table(chebyshev_points(form.width), 0) /
                             (sizes[u] * std::sqrt(form.width * window.pieces()));
    for (int piece = 0; piece < window.pieces(); ++piece) {
      auto rows = matrix.middleRows(piece * basis.width + basis.first_column[u], form.width);
      rows = values * rows;
    }
  }
}

WeightedLoss::WeightedLoss(const Problem& problem, const Task& task, const ErrorMap& map,
                           const NetworkSetup& setup)
    : map_(map),
      plain_(problem.system,
             std::make_unique<Collocation>(task.system, task.system.relaxed, map.points,
                                           task.conditions, map.quadrature),
             find_activation(setup.activation), setup.neurons,
             std::vector<double>(map.matrix.cols(), 1)),
      width_(setup.neurons),
      half_(task.system.length() / 2),
      centre_(task.system.left + half_),
      plain_residuals_(map.matrix.cols()) {}

std::vector<double> WeightedLoss::in_x(std::span<const double> weights) const {
  std::vector<double> result(weights.begin(), weights.end());
  for (std::size_t u = 0; u < map_.sizes.size(); ++u) {
    double* const a = &result[3 * width_ * u];
    for (Eigen::Index j = 0; j < width_; ++j) {
      a[j] *= map_.sizes[u];
      a[width_ + j] /= half_;
      a[2 * width_ + j] -= centre_ * a[width_ + j];
    }
  }
  return result;
}

void WeightedLoss::residuals(std::span<const double> weights, std::span<double> residuals) {
  plain_.residuals(in_x(weights), span_of(plain_residuals_));
  Eigen::Map<Eigen::VectorXd>(residuals.data(), map_.matrix.rows()).noalias() =
      map_.matrix * plain_residuals_;
}

void WeightedLoss::jacobian(std::span<const double> weights, std::span<double> residuals,
                            std::span<double> jacobian) {
  plain_jacobian_.resize(plain_residuals_.size(), std::ssize(weights));
  plain_.jacobian(in_x(weights), span_of(plain_residuals_), span_of(plain_jacobian_));
  for (Eigen::Index u = 0; u < std::ssize(map_.sizes); ++u) {
    const auto part = [&](Eigen::Index which) {
      return plain_jacobian_.middleCols((3 * u + which) * width_, width_);
    };
    part(0) *= map_.sizes[u];
    part(1) = (part(1) - centre_ * part(2)) / half_;
  }
  Eigen::Map<Eigen::VectorXd>(residuals.data(), map_.matrix.rows()).noalias() =
      map_.matrix * plain_residuals_;
  Eigen::Map<RowMatrix>(jacobian.data(), map_.matrix.rows(), std::ssize(weights)).noalias() =
      map_.matrix * plain_jacobian_;
}

}  // namespace emden
