#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>
#include "problems/system/domain.hpp"

namespace emden {

/// The estimated absolute error of a solution and its derivatives, piece by piece.
struct ErrorBounds {
  std::vector<double> mesh;
  /// For each unknown: for each piece in turn, derivatives 0 to the unknown's order.
  std::vector<std::vector<double>> errors;

  [[nodiscard]] bool empty() const { return mesh.empty(); }
  /// For any order. A break belongs to the piece on its left. Infinite if nothing is known.
  [[nodiscard]] double at(int unknown, int order, double x) const;

  [[nodiscard]] std::size_t pieces() const { return mesh.size() - 1; }
  /// How many derivatives of an unknown each piece has an error for.
  [[nodiscard]] std::size_t levels(int unknown) const { return errors[unknown].size() / pieces(); }
  /// Those of the same functions of `map`(x).
  [[nodiscard]] ErrorBounds mapped(const AxisMap& map) const;

  /// Reading throws a JSON exception or InputError.
  [[nodiscard]] nlohmann::json to_json() const;
  [[nodiscard]] static ErrorBounds from_json(const nlohmann::json& json);
};

}  // namespace emden
