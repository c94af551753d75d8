#include "solvers/models/error_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace emden {

double ErrorBounds::at(int unknown, int order, double x) const {
  if (unknown >= std::ssize(errors)) return HUGE_VAL;
  const auto piece = std::lower_bound(mesh.begin() + 1, mesh.end() - 1, x) - mesh.begin() - 1;
  const auto known = static_cast<std::ptrdiff_t>(levels(unknown));
  double error = errors[unknown][piece * known + std::min<std::ptrdiff_t>(order, known - 1)];
  // Markov's inequality, for an error of a degree that no piece's own polynomial has.
  constexpr int degree = 18;
  for (int k = 0; k + known <= order; ++k)
    error *= 2 * (degree * degree - k * k) / (2.0 * k + 1) / (mesh[piece + 1] - mesh[piece]);
  return error;
}

ErrorBounds ErrorBounds::mapped(const AxisMap& map) const {
  ErrorBounds other = *this;
  for (double& x : other.mesh) x = map(x);
  for (int u = 0; u < std::ssize(errors); ++u)
    for (std::size_t i = 0; i < errors[u].size(); ++i)
      other.errors[u][i] /= std::pow(map.scale, i % levels(u));
  return other;
}

nlohmann::json ErrorBounds::to_json() const { return {{"mesh", mesh}, {"errors", errors}}; }

ErrorBounds ErrorBounds::from_json(const nlohmann::json& json) {
  ErrorBounds bounds{json.at("mesh"), {}};
  for (const nlohmann::json& own : json.at("errors")) {
    std::vector<double>& errors = bounds.errors.emplace_back();
    for (const nlohmann::json& error : own)
      errors.push_back(error.is_null() ? HUGE_VAL : error.get<double>());
    if (bounds.mesh.size() < 2 || errors.empty() || errors.size() % (bounds.mesh.size() - 1) != 0)
      throw InputError("the saved solution is damaged: its errors do not fit its pieces");
  }
  return bounds;
}

}  // namespace emden
