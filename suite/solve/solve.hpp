#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "problems/files/problem.hpp"
#include "solvers/models/solution.hpp"
#include "solvers/optimizers/chain/stage_table.hpp"
#include "solvers/solver.hpp"
#include "solvers/solver_table.hpp"
#include "solvers/verdict/verdict.hpp"

namespace emden {

struct SolveOptions {
  /// Any label that a study takes, such as "chebyshev", "auto[neurons=5]" or "pso+slsqp[range=5]".
  std::string solver = "auto";
  std::uint64_t seed = 1;
  /// Bounds the largest error of each unknown, divided by its largest magnitude.
  double tolerance = 1e-6;
  std::optional<int> neurons = {};
  std::optional<std::string> activation = {};  ///< For chains.
  std::optional<int> points = {};              ///< For chains.
  std::optional<std::int64_t> budget = {};
  const std::atomic<bool>* cancel = nullptr;  ///< Once set, `solve` throws Cancelled.
  /// The classical solver's limits on work and memory, as a multiple of the usual.
  double effort = 1;
  bool lists_solutions = false;  ///< Looks hard for other solutions, and returns them.
  /// Called several times a second by the classical solver: see `Allowance`.
  std::function<void(double spent, double covered)> watch = {};
  /// In an evolution equation, the estimate holds at these times, however soon after rough data.
  std::vector<double> times = {};
  std::optional<int> modes = {};  ///< How many of an eigenproblem's lowest to find; 1 by default.
};

struct SolveResult {
  std::string problem;
  std::string solver;
  std::uint64_t seed = 1;
  Solution solution;  ///< The best found, also when not solved. It is NaN where there is none.
  Verdict verdict;
  ErrorBounds errors;  ///< Of the solution and its derivatives. Empty if there is no estimate.
  /// The free constants or the eigenvalue, and then the outputs.
  std::vector<NamedNumber> numbers;
  std::size_t free_constants = 0;  ///< How many the problem has.
  std::vector<Judged> others;      ///< Further solutions, if they were asked for.
  /// An eigenproblem's, by rising eigenvalue, which is the first of each one's numbers. The lowest
  /// is also the answer.
  std::vector<Judged> modes;
  bool is_spectrum = false;
  std::optional<FitSummary> fit;
  /// The largest absolute error against the file's `exact` or `reference`, if it has one.
  std::optional<double> max_error;
  std::optional<double> l2_error;  ///< Likewise the relative L2 error, for an evolution equation.
  double loss = 0;                 ///< The papers' loss, on the grid and in the units of `network`.
  NetworkSetup network;
  std::int64_t evaluations = 0;
  double seconds = 0;  ///< From the parsed problem to the verdict.
  double cpu_seconds = 0;
  /// If the answer is called solved, and the file's known solution plainly differs: why that may
  /// be.
  std::string discrepancy;

  /// Makes this the answer.
  void take(Judged answer);
  /// One of `numbers`. Throws InputError if there is none of that name.
  [[nodiscard]] const NamedNumber& number(const std::string& name) const;
  [[nodiscard]] std::vector<double> eigenvalues() const;
};

/// The settings that the options give their solver on a problem. Throws InputError.
[[nodiscard]] SolverSettings settings_for(const Problem& problem, const SolverChoice& choice,
                                          const SolveOptions& options);
[[nodiscard]] Allowance allowance_for(const SolveOptions& options);

/// Solves one problem, on the calling thread. Throws InputError.
[[nodiscard]] SolveResult solve(const Problem& problem, const SolveOptions& options = {},
                                const StageTable& stages = StageTable::built_in());

/// Its two halves. The first leaves out `loss`, `max_error` and `discrepancy`, which on a small
/// problem cost more than solving it.
[[nodiscard]] SolveResult solve_unscored(const Problem& problem, const SolveOptions& options,
                                         const StageTable& stages = StageTable::built_in());
void score(const Problem& problem, SolveResult& result);

}  // namespace emden
