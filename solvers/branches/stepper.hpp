#pragma once

#include <optional>

#include "solvers/branches/branch.hpp"

namespace emden {

/// Solves for single points of a branch.
class Stepper {
 public:
  /// `system` seeks the parameter last. It and `budget` must outlive this.
  Stepper(const System& system, double tolerance, WorkBudget& budget);

  /// A value that can be fixed: that of an unknown at a point.
  struct Coordinate {
    int unknown;
    double x;

    [[nodiscard]] double of(const CheckedSolution& answer) const {
      return answer.answer.evaluate(unknown, {&x, 1})[0];
    }
  };
  [[nodiscard]] Coordinate parameter() const {
    return {static_cast<int>(system_.unknowns.size()) - 1, anchor_};
  }
  /// The parameter's, the other constants', and some of each function's, spread as its mesh is.
  [[nodiscard]] std::vector<Coordinate> coordinates(const CheckedSolution& answer) const;

  /// Nothing unless Newton's method goes straight from the neighbour to an accurate answer.
  [[nodiscard]] std::optional<CheckedSolution> solve(Coordinate fixed, double value,
                                                     const Neighbour& neighbour);
  /// Why the last one failed.
  [[nodiscard]] const Finding& failure() const { return failure_; }

  /// The extreme of the parameter, which lies between the first and the last of three points along
  /// which `along` rises or falls.
  [[nodiscard]] std::optional<CheckedSolution> locate_fold(
      std::array<const CheckedSolution*, 3> around, Coordinate along);

 private:
  const System& system_;
  double tolerance_;
  WorkBudget& budget_;
  double anchor_;  // where the first condition holds, so that a march stays one
  Finding failure_;
};

}  // namespace emden
