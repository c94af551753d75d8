#pragma once

#include <Eigen/Core>
#include <optional>

#include "problems/system/whole_problem.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// The solution for some values of the fitted constants, beside the data.
struct FitPoint {
  Eigen::VectorXd constants;
  Eigen::VectorXd residuals;  ///< The solution less the data.
  Eigen::VectorXd errors;     ///< Of those.
  CheckedSolution answer;  ///< Posed as the whole system is, and with its numbers if it is `full`.

  [[nodiscard]] double sum_of_squares() const { return residuals.squaredNorm(); }
};

/// A problem's misfit to its data, as a function of the constants that are fitted. Each value is
/// one classical solve, so whatever can be solved can be fitted.
class DataMisfit {
 public:
  /// `whole` and `budget` must outlive this.
  DataMisfit(const System& whole, FreeConstants free, WorkBudget& budget);

  [[nodiscard]] const std::vector<int>& fitted() const { return free_.fitted; }
  [[nodiscard]] const Eigen::VectorXd& first_values() const { return first_values_; }

  [[nodiscard]] WorkBudget& budget() const { return budget_; }

  /// How to solve.
  struct Effort {
    double tolerance;
    bool is_full = false;  ///< The numbers are measured too.
  };
  /// Starts from `near`, if that is given. Nothing if there is no solution there.
  [[nodiscard]] std::optional<FitPoint> at(const Eigen::VectorXd& constants, Effort effort,
                                           const FitPoint* near);
  /// From now on only this share of the data counts, those nearest to the left end, and at least
  /// three for each constant. False if that changes nothing, or the data are few.
  bool look_at(double share);
  /// Why the last call found none.
  [[nodiscard]] const Finding& failure() const { return failure_; }

  /// How far each constant must move to change the solution, or itself, by its own size.
  [[nodiscard]] Eigen::VectorXd scales(const Eigen::VectorXd& constants,
                                       const Eigen::MatrixXd& slopes) const;

 private:
  bool compare(const System& system, const CheckedSolution& answer, FitPoint& point) const;

  const System& whole_;
  WorkBudget& budget_;
  FreeConstants free_;
  Eigen::VectorXd first_values_;
  double data_norm_ = 0;
  double horizon_ = HUGE_VAL;
  Finding failure_;
};

}  // namespace emden
