#pragma once

#include <vector>

#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// How much an error in a derivative on the piece [left, right] counts, from 0 to 1.
[[nodiscard]] double importance(const SquareProblem& square, int unknown, int order, double left,
                                double right);

[[nodiscard]] inline double half_width(const std::vector<double>& mesh, int piece) {
  return (mesh[piece + 1] - mesh[piece]) / 2;
}

/// Measures of a piecewise function, from its coefficients. It refers to its three arguments.
class PieceNorms {
 public:
  PieceNorms(const SquareProblem& square, const Basis& basis, const std::vector<double>& mesh)
      : square_(square), basis_(basis), mesh_(mesh) {}

  /// The largest magnitudes, on one piece or on all.
  [[nodiscard]] DerivativeNorms size(const Eigen::VectorXd& coefficients, int piece) const;
  [[nodiscard]] DerivativeNorms size(const Eigen::VectorXd& coefficients) const;
  /// The magnitudes next to that end of the first piece at which they are smaller.
  [[nodiscard]] DerivativeNorms end_size(const Eigen::VectorXd& coefficients) const;
  /// What the rounding of x itself leaves in the solution, on a narrow piece far from 0.
  [[nodiscard]] DerivativeNorms graininess(const Eigen::VectorXd& coefficients, int piece) const;
  /// A piece's highest Chebyshev coefficients, which stand for its error.
  [[nodiscard]] DerivativeNorms tail(const Eigen::VectorXd& coefficients, int piece) const;
  /// The largest such coefficients on any piece, without the weights of `importance`.
  [[nodiscard]] DerivativeNorms roughness(const Eigen::VectorXd& coefficients) const;
  /// Raises each derivative's size to at least that of the one below over the domain's length.
  [[nodiscard]] DerivativeNorms consistent(DerivativeNorms size) const;

  /// Where the unknowns' own values stand among the norms.
  [[nodiscard]] const std::vector<int>& value_norms() const { return basis_.first_norm; }

 private:
  [[nodiscard]] int pieces() const { return static_cast<int>(mesh_.size()) - 1; }
  // For each derivative, `reduce` of the values that its functionals give.
  template <class Reduce>
  [[nodiscard]] DerivativeNorms measure(RowMatrix LocalBasis::*functionals,
                                        const Eigen::VectorXd& coefficients, int piece,
                                        Reduce reduce) const;

  const SquareProblem& square_;
  const Basis& basis_;
  const std::vector<double>& mesh_;
};

}  // namespace emden
