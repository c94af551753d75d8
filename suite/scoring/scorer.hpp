#pragma once

#include <optional>
#include <vector>

#include "solvers/models/sampled_solution.hpp"
#include "solvers/models/solution.hpp"
#include "suite/scoring/reference.hpp"

namespace emden {

/// Measures answers against the true solution. Only scoring reads a known solution. Thread-safe.
class Scorer {
 public:
  /// As a study scores: on 201 even points, or on those of the file's `reference`.
  Scorer(const Problem& problem, const Reference& reference);
  /// On the points `x` instead of the even ones.
  Scorer(const Problem& problem, const Reference& reference, const std::vector<double>& x);

  struct Score {
    double max_error = 0;        ///< Infinite unless the answer is finite at every point.
    std::vector<double> errors;  ///< True value minus answer, at the points of `table()` in turn.
  };

  [[nodiscard]] Score score(const Solution& answer) const;

  /// Whether any unknown's solution is known.
  [[nodiscard]] bool knows_any() const { return !true_solution_.samples().empty(); }
  /// Throws an InputError that names `label` if the true solution is not finite somewhere.
  void require_finite(const std::string& label) const;
  [[nodiscard]] const SampledSolution& true_solution() const { return true_solution_; }
  [[nodiscard]] std::vector<TrueValues> table() const;
  [[nodiscard]] double scale() const;

 private:
  std::string variable_;
  std::vector<std::string> unknowns_;
  SampledSolution true_solution_;
};

/// One unknown's true values at just these points; nothing if the reference lacks one of them.
[[nodiscard]] std::optional<SampledSolution> true_values_at(const Problem& problem,
                                                            const Reference& reference, int unknown,
                                                            const std::vector<double>& x);

}  // namespace emden
