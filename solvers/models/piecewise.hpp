#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "problems/system/collocation.hpp"
#include "solvers/models/activation.hpp"
#include "solvers/models/solution_form.hpp"

namespace emden {

/// One unknown on [left, right], of which one may be infinite. With s = (x - centre) / half, its
/// value is
///
///   sum_k series[k] T_k(s)  +  sum_j a_j activation(w_j s + b_j).
struct Piece {
  double left = 0;
  double right = 1;
  double centre = 0;
  double half = 1;
  std::vector<double> series;
  std::vector<double> neurons;  ///< As `Neurons` orders them.
};

/// Functions made of pieces. Solvers build these, and hand them out closed, as a `Solution`.
struct Piecewise {
  std::string variable;
  std::vector<std::string> unknowns;
  std::string activation;                  ///< Empty if no piece has neurons.
  std::vector<std::vector<Piece>> pieces;  ///< For each unknown, from left to right.

  [[nodiscard]] Axis axis() const {
    return {variable, pieces.at(0).front().left, pieces.at(0).back().right};
  }
  /// Throws InputError for a point outside the pieces.
  [[nodiscard]] std::vector<double> evaluate(int unknown, std::span<const double> x,
                                             int order = 0) const;
};

[[nodiscard]] std::shared_ptr<const SolutionForm> as_form(Piecewise function);

/// A versioned object that round-trips exactly. Reading throws a JSON exception or InputError.
[[nodiscard]] nlohmann::json piecewise_to_json(const Piecewise& solution);
[[nodiscard]] Piecewise piecewise_from_json(const nlohmann::json& json);

/// Fills `wanted` with a piece's derivatives at `x`, which may lie outside it. No padding is
/// needed.
void sample_piece(const Piece& piece, const Activation* activation, std::span<const double> x,
                  const Derivatives& wanted);

/// The piece that holds `x`: a break belongs to the piece on its left.
[[nodiscard]] std::size_t piece_at(std::span<const Piece> pieces, double x);

/// Fills `wanted` with a piecewise function's derivatives at `x`.
void sample_pieces(std::span<const Piece> pieces, const Activation* activation,
                   std::span<const double> x, const Derivatives& wanted);

/// The same function of `map`(x).
[[nodiscard]] Piecewise mapped(Piecewise function, const AxisMap& map);

/// The ends of a solution's pieces.
[[nodiscard]] std::vector<double> mesh_of(const Piecewise& solution);

/// Null if the solution has no neurons.
[[nodiscard]] const Activation* activation_of(const Piecewise& solution);

/// A finished solution, as a collocation's input.
class PiecewiseTrial final : public TrialFunction {
 public:
  explicit PiecewiseTrial(const Piecewise& solution)
      : solution_(solution), activation_(activation_of(solution)) {}

  void sample(const Site& site) override {
    sample_pieces(solution_.pieces[site.unknown], activation_, site.x.values(), site.values);
  }

 private:
  const Piecewise& solution_;
  const Activation* activation_;
};

}  // namespace emden
