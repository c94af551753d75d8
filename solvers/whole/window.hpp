#pragma once

#include <vector>

#include "solvers/whole/basis.hpp"
#include "solvers/whole/task.hpp"
#include "suite/system/collocation.hpp"

namespace emden {

/// Where a piece is collocated. Radau points include the far end, which damps stiff modes when
/// marching; Gauss points favour neither direction.
enum class Nodes { gauss, rightwards, leftwards };

/// Neighbouring pieces that are being solved for, beside those that are finished. Its square
/// system has the equations at each piece's points, continuity at the breaks and, if no piece is
/// finished yet, the conditions.
class Window final : private Trial {
 public:
  /// `finished` must outlive the window unchanged.
  Window(const Task& task, const Basis& basis, const Accuracy& accuracy, std::vector<double> mesh,
         Nodes nodes, const Solution& finished);

  [[nodiscard]] int pieces() const { return static_cast<int>(mesh_.size()) - 1; }
  [[nodiscard]] const std::vector<double>& points() const { return points_; }
  [[nodiscard]] const Quadrature& quadrature() const { return quadrature_; }
  [[nodiscard]] std::pair<double, double> moving_range() const {
    return collocation_.moving_range();
  }

  [[nodiscard]] Eigen::VectorXd fit(const Solution& source) const;
  /// For one piece: the Taylor polynomials that continue the finished solution.
  [[nodiscard]] Eigen::VectorXd continuation() const;
  /// Adds the pieces to one end of `solution`.
  void append(const Eigen::VectorXd& coefficients, Solution& solution) const;

  [[nodiscard]] Eigen::VectorXd residuals(const Eigen::VectorXd& coefficients);
  /// Factors the Jacobian where the residuals were last taken. False if it is singular.
  bool factor(const Levels& size);
  [[nodiscard]] Eigen::VectorXd solve(const Eigen::VectorXd& right_side) const;
  /// How far rounding in the residuals moves the solution, by the last factorisation.
  [[nodiscard]] Levels noise(const Eigen::VectorXd& coefficients) const;

  /// The largest magnitudes, on one piece or on all.
  [[nodiscard]] Levels size(const Eigen::VectorXd& coefficients, int piece) const;
  [[nodiscard]] Levels size(const Eigen::VectorXd& coefficients) const;
  /// The magnitudes next to that end of the first piece at which they are smaller.
  [[nodiscard]] Levels end_size(const Eigen::VectorXd& coefficients) const;
  /// What the rounding of x itself leaves in the solution, on a narrow piece far from 0.
  [[nodiscard]] Levels graininess(const Eigen::VectorXd& coefficients, int piece) const;
  /// A piece's highest Chebyshev coefficients, which stand for its error.
  [[nodiscard]] Levels tail(const Eigen::VectorXd& coefficients, int piece) const;
  /// The largest such coefficients on any piece, with no derivative excused.
  [[nodiscard]] Levels roughness(const Eigen::VectorXd& coefficients) const;
  /// Raises each derivative's size to at least that of the one below over the domain's length.
  [[nodiscard]] Levels consistent(Levels size) const;

  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const std::vector<int>& value_levels() const { return basis_.first_level; }

 private:
  // The basis at those points of a site that lie in the window.
  struct Table {
    std::vector<int> slots;  // for each point of the site: its row in `values`, or -1
    std::vector<int> points;
    std::vector<int> pieces;
    std::vector<RowMatrix> values;  // by order
  };

  void sample(const Site& site) override;
  void tabulate(const Site& site, Table& table);
  [[nodiscard]] double half(int piece) const { return (mesh_[piece + 1] - mesh_[piece]) / 2; }
  // For each level, `reduce` of the values that its functionals give.
  template <class Reduce>
  [[nodiscard]] Levels measure(RowMatrix Form::*functionals, const Eigen::VectorXd& coefficients,
                               int piece, Reduce reduce) const;
  // Calls use(row, piece, unknown, factor, values) for each term of each continuity equation.
  template <class Use>
  void each_joint(Use use) const;

  const Task& task_;
  const Basis& basis_;
  const Solution& finished_;
  std::vector<double> mesh_;
  Nodes nodes_;
  std::vector<double> points_;
  Quadrature quadrature_;
  Collocation collocation_;
  std::vector<Table> tables_;
  Eigen::VectorXd inherited_;  // the finished solution's derivatives at the break that it shares
  const Eigen::VectorXd* coefficients_ = nullptr;
  double work_ = 0;
  BlockLu jacobian_;
};

}  // namespace emden
