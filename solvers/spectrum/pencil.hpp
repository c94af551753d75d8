#pragma once

#include <Eigen/Core>
#include <memory>

#include "solvers/discretisation/discrete_system.hpp"

namespace emden {

/// An eigenproblem with a number in place of its eigenvalue, which makes it a linear system.
class ShiftedProblem {
 public:
  /// `whole` has the eigenvalue as its sought constant.
  ShiftedProblem(const System& whole, double value, WorkBudget& budget);
  ShiftedProblem(const ShiftedProblem&) = delete;
  ShiftedProblem& operator=(const ShiftedProblem&) = delete;

  /// The one whose eigenvalue is so large that nothing but its terms is left.
  [[nodiscard]] static std::unique_ptr<ShiftedProblem> weight_of(const System& whole,
                                                                 WorkBudget& budget);

  double shift;
  System system;
  SquareProblem square;
};

/// The collocation equations (A + lambda W) v = 0 on one mesh. A *load* is a vector on the rows in
/// which W has entries, so the operator below has no eigenvalue that stands for an infinite lambda.
class Pencil {
 public:
  /// The problems must outlive this. It is factored at the shift of `first`.
  Pencil(const ShiftedProblem& weight, const ShiftedProblem& first, std::span<const double> mesh,
         int nodes);

  /// False if the matrix is singular there.
  bool factor(const ShiftedProblem& shifted);
  [[nodiscard]] bool is_factored() const { return is_factored_; }
  [[nodiscard]] double shift() const { return shift_; }
  [[nodiscard]] Eigen::Index size() const { return std::ssize(rows_); }

  /// -W (A + shift W)^-1 on each column. Its eigenvalues are 1/(lambda - shift).
  [[nodiscard]] Eigen::MatrixXd apply(const Eigen::MatrixXd& loads);
  /// The function that a load causes. It stands until the next call.
  [[nodiscard]] const Spline& response(const Eigen::Ref<const Eigen::VectorXd>& load);

 private:
  void weigh();

  const ShiftedProblem& weight_;
  Spline function_;
  DiscreteSystem weighing_;
  std::optional<DiscreteSystem> shifted_;
  double shift_ = 0;
  bool is_factored_ = false;
  std::vector<double> sizes_;
  std::vector<int> rows_;
  AlignedVector residuals_;
};

}  // namespace emden
