#pragma once

#include <vector>

#include "problems/system/collocation.hpp"
#include "solvers/collocation/basis.hpp"
#include "solvers/collocation/nodes.hpp"
#include "solvers/collocation/piece_norms.hpp"
#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// Neighbouring pieces that are being solved for, beside those that are finished. Its square
/// system has the equations at each piece's points, continuity at the breaks and, if no piece is
/// finished yet, the conditions.
class DiscreteSystem final : private TrialFunction {
 public:
  /// `finished` must outlive this unchanged.
  DiscreteSystem(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
                 std::vector<double> mesh, Nodes nodes, const Piecewise& finished);

  [[nodiscard]] int pieces() const { return static_cast<int>(mesh_.size()) - 1; }
  [[nodiscard]] const std::vector<double>& points() const { return points_; }
  [[nodiscard]] const Quadrature& quadrature() const { return quadrature_; }
  [[nodiscard]] std::pair<double, double> moving_range() const {
    return collocation_.moving_range();
  }

  [[nodiscard]] Eigen::VectorXd fit(const Piecewise& source) const;
  /// Adds the pieces to one end of `solution`.
  void append(const Eigen::VectorXd& coefficients, Piecewise& solution) const;

  [[nodiscard]] Eigen::VectorXd residuals(const Eigen::VectorXd& coefficients);
  /// Factors the Jacobian where the residuals were last taken. False if it is singular.
  bool factor(const DerivativeNorms& size);
  [[nodiscard]] Eigen::VectorXd solve(const Eigen::VectorXd& right_side) const;
  /// How far rounding in the residuals moves the solution, by the last factorisation.
  [[nodiscard]] DerivativeNorms noise(const Eigen::VectorXd& coefficients) const;

  [[nodiscard]] const PieceNorms& norms() const { return norms_; }
  /// The finished solution's derivatives at the break that it shares.
  [[nodiscard]] const Eigen::VectorXd& inherited() const { return inherited_; }
  [[nodiscard]] const SquareProblem& square() const { return square_; }

 private:
  // The basis at those points of a site that lie on the mesh.
  struct Table {
    std::vector<int> slots;  // for each point of the site: its row in `values`, or -1
    std::vector<int> points;
    std::vector<int> pieces;
    std::vector<RowMatrix> values;  // by order
  };

  void sample(const Site& site) override;
  void tabulate(const Site& site, Table& table);
  // Calls use(row, piece, unknown, factor, values) for each term of each continuity equation.
  template <class Use>
  void each_joint(Use use) const;

  const SquareProblem& square_;
  const Basis& basis_;
  const Piecewise& finished_;
  std::vector<double> mesh_;
  PieceNorms norms_;
  Nodes nodes_;
  std::vector<double> points_;
  Quadrature quadrature_;
  Collocation collocation_;
  std::vector<Table> tables_;
  Eigen::VectorXd inherited_;
  const Eigen::VectorXd* coefficients_ = nullptr;
  double work_ = 0;
  BlockLu jacobian_;
};

}  // namespace emden
