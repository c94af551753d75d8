#include "suite/run/truth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solvers/whole/whole_solver.hpp"
#include "suite/core/error.hpp"
#include "suite/record/run_record.hpp"
#include "suite/run/solution_text.hpp"

namespace emden {
namespace {

constexpr std::size_t scored_points = 201;
constexpr std::size_t table_points = 21;

std::vector<double> even_points(const Problem& problem) {
  std::vector<double> x(scored_points);
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = std::lerp(problem.left, problem.right, static_cast<double>(i) / (scored_points - 1));
  }
  return x;
}

std::vector<std::size_t> spread_over(std::size_t count) {
  std::vector<std::size_t> indices(std::min(count, table_points));
  for (std::size_t i = 1; i < indices.size(); ++i) {
    indices[i] = i * (count - 1) / (indices.size() - 1);
  }
  return indices;
}

// The yardstick should be far better than what it measures, so the tightest tolerance comes first.
WholeResult verified_chebyshev(const Problem& problem, const std::string& label) {
  WholeResult result;
  for (const double tolerance : {1e-11, 1e-9, 1e-6}) {
    WholeOptions options;
    options.tolerance = tolerance;
    result = solve_chebyshev(problem, options);
    if (result.verdict.solved) return result;
  }
  throw InputError(
      fmt::format("runs on '{}' cannot be scored: it has no known solution, and no Chebyshev "
                  "solution could be verified ({})",
                  label, result.verdict.reason),
      "Give the problem 'exact' or 'reference', or try 'emden solve' on it first.");
}

}  // namespace

void establish_truth(const Problem& problem, StudyProblem& entry) {
  for (int unknown = 0; unknown < std::ssize(problem.unknowns); ++unknown) {
    if (problem.answer->has_exact(unknown)) {
      if (entry.truth.empty()) entry.truth = "exact";
    } else if (!problem.answer->reference(unknown).empty()) {
      entry.truth = "reference";
    }
  }
  double relative_error = 0;
  if (entry.truth.empty()) {
    const WholeResult result = verified_chebyshev(problem, entry.label);
    entry.truth = "chebyshev";
    entry.yardstick = solution_text(result.solution);
    relative_error = result.verdict.estimated_error;
  }
  const Scorer scorer(problem, entry);
  entry.table = scorer.table();
  entry.scale = scorer.scale();
  entry.truth_error = relative_error * entry.scale;
}

Scorer::Scorer(const Problem& problem, const StudyProblem& entry) {
  const Solution yardstick = entry.yardstick.empty() ? Solution{} : read_solution(entry.yardstick);
  for (int unknown = 0; unknown < std::ssize(problem.unknowns); ++unknown) {
    TrueValues truth{problem.unknowns[unknown], even_points(problem), {}};
    if (!entry.yardstick.empty()) {
      truth.values = yardstick.evaluate(unknown, truth.x);
    } else if (problem.answer->has_exact(unknown)) {
      truth.values = problem.answer->exact(unknown, truth.x);
    } else {
      const auto given = problem.answer->reference(unknown);
      std::vector<std::pair<double, double>> points(given.begin(), given.end());
      std::ranges::sort(points);
      truth.x.clear();
      for (const auto& [x, value] : points) {
        truth.x.push_back(x);
        truth.values.push_back(value);
      }
    }
    for (std::size_t i = 0; i < truth.x.size(); ++i) {
      if (std::isfinite(truth.values[i])) continue;
      throw InputError(fmt::format("the known solution of '{}' is not finite at {} = {}",
                                   entry.label, problem.variable, truth.x[i]));
    }
    if (!truth.x.empty()) known_.push_back({unknown, truth, spread_over(truth.x.size())});
  }
}

Scorer::Score Scorer::score(const Solution& answer) const {
  Score score;
  for (const Known& known : known_) {
    std::vector<double> errors = answer.evaluate(known.unknown, known.truth.x);
    for (std::size_t i = 0; i < errors.size(); ++i) {
      errors[i] = std::isfinite(errors[i]) ? known.truth.values[i] - errors[i] : no_answer;
      score.max_error = std::max(score.max_error, std::abs(errors[i]));
    }
    for (const std::size_t i : known.tabulated) score.errors.push_back(errors[i]);
  }
  return score;
}

std::vector<TrueValues> Scorer::table() const {
  std::vector<TrueValues> table;
  for (const Known& known : known_) {
    TrueValues& rows = table.emplace_back(TrueValues{known.truth.unknown, {}, {}});
    for (const std::size_t i : known.tabulated) {
      rows.x.push_back(known.truth.x[i]);
      rows.values.push_back(known.truth.values[i]);
    }
  }
  return table;
}

double Scorer::scale() const {
  double scale = 0;
  for (const Known& known : known_) {
    for (const double value : known.truth.values) scale = std::max(scale, std::abs(value));
  }
  return scale > 0 ? scale : 1;
}

}  // namespace emden
