#include "solvers/collocation/disturbance.hpp"

#include <array>
#include <cmath>

namespace emden {
namespace {

// The bump is a step, which excites modes of any frequency, between these shares of the domain.
constexpr std::array<double, 2> bump_ends{0.2718, 0.6931};

// Memory would carry a step's kinks on, so there the bump is smooth.
bool wants_smooth_bump(const System& system) {
  return system.structure.looks_back || system.structure.looks_ahead || system.structure.moving ||
         system.structure.has_integral;
}

}  // namespace

double bump(const System& system, double x) {
  const double s = (x - system.axis().left) / system.axis().length();
  if (wants_smooth_bump(system)) return std::pow(4 * s * (1 - s), 3) * (0.3 + s);
  return s > bump_ends[0] && s < bump_ends[1] ? 0.3 + s : 0;
}

std::vector<double> bump_breaks(const System& system) {
  if (wants_smooth_bump(system)) return {};
  const Axis& axis = system.axis();
  return {axis.left + bump_ends[0] * axis.length(), axis.left + bump_ends[1] * axis.length()};
}

}  // namespace emden
