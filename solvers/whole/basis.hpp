#pragma once

#include <optional>
#include <vector>

#include "solvers/whole/block_lu.hpp"
#include "suite/core/seed.hpp"
#include "suite/model/activation.hpp"
#include "suite/model/solution.hpp"
#include "suite/system/system.hpp"

namespace emden {

/// For each unknown, a number for each of its derivatives below its order: at least its value.
using Levels = Eigen::ArrayXd;

/// The functions of s in [-1, 1] that make up one unknown on one piece: `points + order` of them.
/// They are Chebyshev polynomials or, given a seed, Gaussian neurons beside a polynomial of degree
/// below the order, which carries the conditions from piece to piece without rounding.
class Form {
 public:
  Form(int points, int derivative_order, std::optional<Seed> seed);

  /// out[k][i * width + j] = derivative k of function j at s[i].
  void tabulate(std::span<const double> s, const Derivatives& wanted) const;
  [[nodiscard]] RowMatrix table(std::span<const double> s, int derivative) const;
  [[nodiscard]] Piece piece(double left, double right,
                            const Eigen::Ref<const Eigen::VectorXd>& coefficients) const;
  /// The coefficients on [left, right] of an unknown of `source`: they match its highest derivative
  /// at Gauss points, and the others at the centre, which stays accurate on the narrowest piece.
  [[nodiscard]] Eigen::VectorXd fit(const Solution& source, int unknown, double left,
                                    double right) const;

  /// The coefficients for given derivatives by s: first the lower ones, then the highest, as above.
  [[nodiscard]] Eigen::VectorXd match(const Eigen::VectorXd& values) const;

  int order;
  int levels;
  int width;
  int series;             ///< How many of the functions are polynomials.
  RowMatrix samples;      ///< For each level, its values at `sample_count` points from -1 to 1.
  RowMatrix tails;        ///< For each level, its `tail_count` highest Chebyshev coefficients.
  Eigen::VectorXd sizes;  ///< Coefficients that keep each function's derivatives within 1.

  static constexpr int sample_count = 13;
  static constexpr int tail_count = 4;

 private:
  std::vector<double> hidden_;  // every w, then every b
  mutable std::optional<BlockLu> fitting_;
};

/// A form for each unknown of a system. It belongs to one thread.
struct Basis {
  Basis(const System& system, int point_count, std::optional<Seed> seed = std::nullopt);

  /// No pieces yet.
  [[nodiscard]] Solution empty_solution(const System& system) const;

  int points;
  bool is_network;
  std::vector<Form> forms;
  std::vector<int> first_column;  ///< For each unknown, within a piece.
  std::vector<int> first_level;
  int width = 0;
  int levels = 0;
};

/// The `count` Chebyshev points of the first kind, and the row that turns values there into the
/// coefficient of T_degree.
[[nodiscard]] std::vector<double> chebyshev_points(int count);
[[nodiscard]] Eigen::RowVectorXd chebyshev_functional(int count, int degree);

}  // namespace emden
