#pragma once

#include <vector>

#include "suite/model/solution.hpp"
#include "suite/problem/problem.hpp"
#include "suite/record/study.hpp"

namespace emden {

/// Fills in what `entry`'s runs are scored against: the problem's `exact` or `reference`, or else
/// a verified Chebyshev solution. Throws InputError if there is none of these.
void establish_truth(const Problem& problem, StudyProblem& entry);

/// Measures answers against the truth: on 201 even points, or on the reference's. Thread-safe.
class Scorer {
 public:
  Scorer(const Problem& problem, const StudyProblem& entry);

  struct Score {
    double max_error = 0;        ///< `no_answer` unless the answer is finite at every point.
    std::vector<double> errors;  ///< As in `RunRecord`.
  };
  [[nodiscard]] Score score(const Solution& answer) const;

  [[nodiscard]] std::vector<TrueValues> table() const;
  [[nodiscard]] double scale() const;

 private:
  struct Known {
    int unknown = 0;
    TrueValues truth;
    std::vector<std::size_t> tabulated;  // indices into the truth
  };
  std::vector<Known> known_;
};

}  // namespace emden
