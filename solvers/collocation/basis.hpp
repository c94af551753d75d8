#pragma once

#include <optional>
#include <vector>

#include "core/numerics/chebyshev.hpp"
#include "core/seed.hpp"
#include "problems/system/system.hpp"
#include "solvers/collocation/block_lu.hpp"
#include "solvers/models/activation.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {

/// For each unknown, a norm of its value and of each further derivative below its order.
using DerivativeNorms = Eigen::ArrayXd;

/// The functions of s in [-1, 1] that make up one unknown on one piece: `points + order` of them.
/// They are Chebyshev polynomials or, given a seed, Gaussian neurons beside a polynomial of degree
/// below the order, which carries the conditions from piece to piece without rounding.
class LocalBasis {
 public:
  LocalBasis(int points, int derivative_order, std::optional<Seed> seed);

  /// out[k][i * width + j] = derivative k of function j at s[i].
  void tabulate(std::span<const double> s, const Derivatives& wanted) const;
  [[nodiscard]] RowMatrix table(std::span<const double> s, int derivative) const;
  [[nodiscard]] Piece piece(double left, double right,
                            const Eigen::Ref<const Eigen::VectorXd>& coefficients) const;
  /// The coefficients on [left, right] of an unknown of `source`: they match its highest derivative
  /// at Gauss points, and the others at the centre, which stays accurate on the narrowest piece.
  [[nodiscard]] Eigen::VectorXd fit(const Piecewise& source, int unknown, double left,
                                    double right) const;

  /// The coefficients for given derivatives by s: first the lower ones, then the highest, as above.
  [[nodiscard]] Eigen::VectorXd match(const Eigen::VectorXd& values) const;

  int order;
  int norm_count;  ///< How many derivatives have a norm: `order`, and at least the value.
  int width;
  int series;         ///< How many of the functions are polynomials.
  RowMatrix samples;  ///< For each of those derivatives, its values at `sample_count` points from
                      ///< -1 to 1.
  RowMatrix
      tails;  ///< For each of those derivatives, its `tail_count` highest Chebyshev coefficients.
  Eigen::VectorXd sizes;  ///< Coefficients that keep each function's derivatives within 1.

  static constexpr int sample_count = 13;
  static constexpr int tail_count = 4;

 private:
  std::vector<double> hidden_;  // every w, then every b
  mutable std::optional<BlockLu> fitting_;
};

/// A local basis for each unknown of a system. It belongs to one thread.
struct Basis {
  Basis(const System& system, int point_count, std::optional<Seed> seed = std::nullopt);

  /// No pieces yet.
  [[nodiscard]] Piecewise empty_solution(const System& system) const;

  int points;
  bool is_network;
  std::vector<LocalBasis> local_bases;
  std::vector<int> first_column;  ///< For each unknown, within a piece.
  std::vector<int> first_norm;
  int width = 0;
  int norm_count = 0;
};

}  // namespace emden
