#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

namespace emden {

/// One unknown on [left, right]. With s = (x - centre) / half, its value is
///
///   sum_k series[k] T_k(s)  +  sum_j a_j activation(w_j s + b_j).
struct Piece {
  double left = 0;
  double right = 1;
  double centre = 0;
  double half = 1;
  std::vector<double> series;
  std::vector<double> neurons;  ///< Every a, then every w, then every b.
};

/// An answer that can be evaluated anywhere on its domain. Thread-safe.
struct Solution {
  std::string variable;
  std::vector<std::string> unknowns;
  std::string activation;                  ///< Empty if no piece has neurons.
  std::vector<std::vector<Piece>> pieces;  ///< For each unknown, from left to right.

  [[nodiscard]] std::vector<double> evaluate(int unknown, std::span<const double> x,
                                             int order = 0) const;
  /// Whether each unknown is one sum of a * activation(w x + b), in x itself.
  [[nodiscard]] bool in_papers_form() const;
  /// Each unknown's pieces in turn, series before neurons. In the papers' form, their vector.
  [[nodiscard]] std::vector<double> weights() const;
};

/// A versioned object that round-trips exactly. Reading throws InputError.
[[nodiscard]] nlohmann::json solution_to_json(const Solution& solution);
[[nodiscard]] Solution solution_from_json(const nlohmann::json& json);

}  // namespace emden
