#include "solvers/verdict/neighbour.hpp"

#include <algorithm>

#include "solvers/collocation/refinement.hpp"

namespace emden {
namespace {

// From the system's variable to the function's.
AxisMap map_onto(const Piecewise& function, const Axis& axis) {
  const Axis own = function.axis();
  if (!own.is_bounded()) return {axis.shift, 1};
  const double scale = own.length() / axis.length();
  return {own.left - scale * axis.left, scale};
}

}  // namespace

Start Neighbour::start_on(const Axis& axis) const {
  std::vector<double> mesh = mesh_of(*terms[0].function);
  mesh.insert(mesh.end(), further_points.begin(), further_points.end());
  std::ranges::sort(mesh);
  const AxisMap back = map_onto(*terms[0].function, axis).inverse();
  for (double& x : mesh) x = back(x);
  std::erase_if(mesh, [&](double x) { return !(x > axis.left && x < axis.right); });
  mesh.insert(mesh.begin(), axis.left);
  mesh.push_back(axis.right);
  return {std::move(mesh),
          [this, axis](int unknown, int order, std::span<const double> x, double* out) {
            std::fill_n(out, x.size(), 0.0);
            std::vector<double> places(x.size());
            std::vector<double> values(x.size());
            Derivatives wanted;
            wanted.want(order, values.data());
            for (const auto& [function, weight] : terms) {
              const AxisMap map = map_onto(*function, axis);
              std::ranges::transform(x, places.begin(), map);
              sample_pieces(function->pieces[unknown], nullptr, places, wanted);
              const double factor = weight * std::pow(map.scale, order);
              for (std::size_t i = 0; i < x.size(); ++i) out[i] += factor * values[i];
            }
          }};
}

}  // namespace emden
