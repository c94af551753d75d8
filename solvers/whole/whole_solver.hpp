#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "suite/core/seed.hpp"
#include "suite/model/solution.hpp"
#include "suite/problem/problem.hpp"

namespace emden {

struct WholeOptions {
  /// Bounds the largest error of each unknown, divided by its largest magnitude.
  double tolerance = 1e-6;
  Seed seed{1};
  /// Makes `auto` train one network of this width, in the papers' form, for each unknown.
  std::optional<int> neurons;
  /// Evaluations for the answer and its verdict together. It is never exceeded.
  std::int64_t budget = std::numeric_limits<std::int64_t>::max();
  const std::atomic<bool>* cancel = nullptr;  ///< Once set, the solver throws Cancelled.
};

/// Whether an answer can be vouched for. It never depends on a problem's known solution.
struct Verdict {
  bool solved = false;
  std::string reason;
  std::string advice;  ///< What to try; may be empty.
  /// In the tolerance's measure; infinite if it could not be estimated.
  double estimated_error = std::numeric_limits<double>::infinity();
};

struct WholeResult {
  Solution solution;  ///< The best found, also when not solved. It may evaluate to NaN then.
  Verdict verdict;
  std::int64_t evaluations = 0;
  std::int64_t iterations = 0;
};

/// Throws InputError unless it lies between 0 and 1.
void require_tolerance(double tolerance);

/// These are pure functions of their arguments, on one thread. They throw InputError.
[[nodiscard]] WholeResult solve_auto(const Problem& problem, const WholeOptions& options);
[[nodiscard]] WholeResult solve_chebyshev(const Problem& problem, const WholeOptions& options);

/// The verdict on an answer that came from elsewhere, such as a chain of stages.
[[nodiscard]] Verdict judge(const Problem& problem, const Solution& answer, double tolerance);

}  // namespace emden
