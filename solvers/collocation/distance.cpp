#include "solvers/collocation/distance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solvers/models/piecewise.hpp"

namespace emden {

std::vector<double> check_points(const std::vector<double>& one, const std::vector<double>& other,
                                 int count) {
  std::vector<double> mesh;
  std::ranges::set_union(one, other, std::back_inserter(mesh));
  std::vector<double> shares;
  for (int i = 1; i < count; ++i)
    shares.push_back(std::pow(std::sin(std::numbers::pi / 2 * i / count), 2));
  std::vector<double> x{mesh[0]};
  for (std::size_t p = 0; p + 1 < mesh.size(); ++p) {
    for (const double share : shares) x.push_back(mesh[p] + share * (mesh[p + 1] - mesh[p]));
    x.push_back(mesh[p + 1]);
  }
  return x;
}

std::vector<double> magnitudes(const Piecewise& solution) {
  return sampled_at(solution, check_points(solution, solution, 16)).magnitudes();
}

bool is_zero(const Piecewise& solution) { return std::ranges::max(magnitudes(solution)) < 1e-100; }

double distance(const Piecewise& solution, const Piecewise& reference) {
  const int count = solution.pieces[0].size() > 20 ? 24 : 48;
  return sampled_at(reference, check_points(solution, reference, count)).errors(solution).relative;
}

}  // namespace emden
