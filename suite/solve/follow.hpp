#pragma once

#include "solvers/branches/branch.hpp"
#include "suite/solve/solve.hpp"

namespace emden {

struct FollowOptions {
  std::string parameter;
  double from = 0;
  double to = 1;
  std::optional<int> folds = {};  ///< It ends at the last of so many.
  double tolerance = 1e-6;
  double effort = 1;
  const std::atomic<bool>* cancel = nullptr;                     ///< As in `SolveOptions`.
  std::function<void(double spent, double covered)> watch = {};  ///< Likewise.
};

/// A branch of solutions, from the answer that `solve` gives at the first value.
struct FollowResult {
  std::string problem;
  std::string parameter;
  Verdict verdict;  ///< On every point's solution, and on each fold's parameter.
  BranchEnd end = BranchEnd::lost;
  struct Point {
    NamedNumber parameter;
    bool is_fold = false;
    Solution solution;
    /// The free constants and outputs, or else each unknown's largest magnitude.
    std::vector<NamedNumber> numbers;
  };
  std::vector<Point> points;  ///< In the order met.
  double cpu_seconds = 0;

  [[nodiscard]] std::vector<double> folds() const;
};

/// Follows a branch round its folds, until it leaves the interval. Throws InputError.
[[nodiscard]] FollowResult follow(const Problem& problem, const FollowOptions& options);

}  // namespace emden
