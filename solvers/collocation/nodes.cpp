#include "solvers/collocation/nodes.hpp"

#include <cmath>

#include "core/numerics/gauss_rule.hpp"

namespace emden {

std::vector<double> collocation_points(std::span<const double> mesh, int count, Nodes nodes) {
  // As distances from the far end. Radau's end point stays just inside, off any jump there.
  std::vector<double> distances =
      nodes == Nodes::gauss ? gauss_rule(count).nodes : gauss_rule(count - 1, 1).nodes;
  if (nodes != Nodes::gauss) distances.insert(distances.begin(), 1e-9);
  std::vector<double> points;
  for (std::size_t p = 0; p + 1 < mesh.size(); ++p) {
    const double far = mesh[nodes == Nodes::leftwards ? p : p + 1];
    const double near = mesh[nodes == Nodes::leftwards ? p + 1 : p];
    for (const double distance : distances) {
      const double x = far + distance * (near - far);
      points.push_back(x != far ? x : std::nextafter(far, near));
    }
  }
  return points;
}

Quadrature quadrature_for(const SquareProblem& square, const Accuracy& accuracy,
                          std::span<const double> mesh, const Piecewise& finished, int points) {
  Quadrature quadrature{
      {}, accuracy.quadrature_points, square.system.axis().length() / accuracy.quadrature_panels};
  if (!square.system.structure.has_integral) return quadrature;
  quadrature.breaks = mesh_of(finished);
  quadrature.breaks.insert(quadrature.breaks.end(),
                           mesh.begin() + (quadrature.breaks.empty() ? 0 : 1), mesh.end());
  const Structure& structure = square.system.structure;
  const auto nodes = static_cast<double>((quadrature.breaks.size() + accuracy.quadrature_panels) *
                                         quadrature.points);
  // Each node takes over a dozen numbers on the tape. The limit leaves room for two integrals.
  const std::size_t pairs = (square.system.integrals.size() + 1) / 2;
  WorkBudget::reserve(8 * static_cast<double>((mesh.size() - 1) * points * pairs) * nodes *
                      (structure.nested_integrals ? nodes / 4 : 1));
  return quadrature;
}

}  // namespace emden
