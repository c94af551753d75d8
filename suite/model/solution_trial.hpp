#pragma once

#include "suite/model/activation.hpp"
#include "suite/model/solution.hpp"
#include "suite/system/collocation.hpp"

namespace emden {

/// Fills `wanted` with a piece's derivatives at `x`, which may lie outside it. No padding is
/// needed.
void sample_piece(const Piece& piece, const Activation* activation, std::span<const double> x,
                  const Derivatives& wanted);

/// The piece that holds `x`: a break belongs to the piece on its left.
[[nodiscard]] std::size_t piece_at(std::span<const Piece> pieces, double x);

/// Fills `wanted` with a piecewise function's derivatives at `x`.
void sample_pieces(std::span<const Piece> pieces, const Activation* activation,
                   std::span<const double> x, const Derivatives& wanted);

/// The ends of a solution's pieces.
[[nodiscard]] std::vector<double> mesh_of(const Solution& solution);

/// Null if the solution has no neurons.
[[nodiscard]] const Activation* activation_of(const Solution& solution);

/// A finished solution, as a collocation's input.
class SolutionTrial final : public Trial {
 public:
  explicit SolutionTrial(const Solution& solution)
      : solution_(solution), activation_(activation_of(solution)) {}

  void sample(const Site& site) override {
    sample_pieces(solution_.pieces[site.unknown], activation_, site.x.values(), site.values);
  }

 private:
  const Solution& solution_;
  const Activation* activation_;
};

}  // namespace emden
