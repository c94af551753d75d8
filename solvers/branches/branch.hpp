#pragma once

#include <optional>

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// Which parameter to vary, and how far.
struct Course {
  int parameter;
  double to;
  std::optional<int> folds = {};  ///< It ends at the last of so many.
  /// The longest step, as a share of the sizes of the solution and the parameter.
  double longest_step = 0.06;
};

/// Why a branch ends. At an `asymptote` the parameter no longer changes.
enum class BranchEnd { interval, folds, asymptote, lost };
[[nodiscard]] std::string_view to_string(BranchEnd end);

/// A branch of solutions, in the order met.
struct Branch {
  System system;  ///< Its answers are posed as this is: the parameter is its last sought constant.
  struct Point {
    CheckedSolution answer;
    bool is_fold = false;

    [[nodiscard]] const NamedNumber& parameter(const System& posed) const {
      return answer.numbers[posed.posing.sought.size() - 1];
    }
  };
  std::vector<Point> points = {};
  BranchEnd end = BranchEnd::lost;
  Finding finding = {};
  Finding cause = {};  ///< If it was lost: why the last step failed.
};

/// Follows the solutions of a whole system from `start`, its answer, until the parameter leaves the
/// interval between its value there and `to`. Throws InputError.
///
/// This is arclength continuation with a local parameter (Rheinboldt): each step fixes whichever of
/// the parameter, the constants and the solution's values is changing fastest. So it is an ordinary
/// solve with one more constant and one more condition, and passes a fold like any other point.
[[nodiscard]] Branch follow_branch(const System& whole, const CheckedSolution& start,
                                   const Course& course, double tolerance, WorkBudget& budget);

/// Whether its conditions simply give its start, so that it has one solution at most, and no folds.
[[nodiscard]] bool is_marched(const System& whole, WorkBudget& budget);

}  // namespace emden
