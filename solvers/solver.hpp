#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.hpp"
#include "solvers/models/error_bounds.hpp"
#include "solvers/models/solution.hpp"
#include "solvers/optimizers/chain/run_chain.hpp"
#include "solvers/solver_settings.hpp"
#include "solvers/verdict/named_number.hpp"
#include "solvers/verdict/verdict.hpp"

namespace emden {

/// What one solve may spend.
struct Allowance {
  std::optional<std::int64_t> evaluations =
      {};                                     ///< Without a number, the solver's own limits hold.
  const std::atomic<bool>* cancel = nullptr;  ///< Once set, the solver throws Cancelled.
  /// The classical solver's limits on work and memory, as a multiple of the usual ones.
  double effort = 1;
  /// Is called several times a second, with the shares of the work and of the domain that have
  /// been got through. A chain has only the first. It may throw, to stop the classical solver.
  std::function<void(double spent, double covered)> watch = {};
  bool lists_solutions = false;  ///< That solver looks hard for other solutions, and returns them.
  /// In an evolution equation, its estimate holds at these times, however soon after rough data.
  std::vector<double> times = {};
  int modes = 1;  ///< How many of an eigenproblem's lowest to find.
};

/// An answer that has been checked.
struct Judged {
  Solution solution;
  Verdict verdict;
  ErrorBounds errors;  ///< Empty if they could not be estimated.
  std::vector<NamedNumber> numbers = {};
};

/// How a solver that trains the settings' model got to its answer.
struct Training {
  double loss = 0;
  std::vector<StageResult> stages;
  std::vector<Checkpoint> checkpoints;  ///< With a solution's own weights. The last is the answer.
};

struct SolverResult {
  /// The best found, also after a failure, when it may evaluate to NaN. It has the system's
  /// unknowns, the sought constants included, on the system's interval.
  Solution solution;
  std::int64_t evaluations = 0;
  std::int64_t iterations = 0;
  std::string stop;                ///< Why it ended, such as "budget".
  std::string failure;             ///< Empty unless there is no finite answer.
  Elapsed time;                    ///< Without laying out a model's loss.
  std::optional<Verdict> verdict;  ///< From a solver that checks its own answer.
  ErrorBounds errors;
  std::vector<NamedNumber> numbers;  ///< The sought constants and the outputs, likewise.
  std::vector<Judged> others;
  std::vector<Judged> modes;  ///< Of an eigenproblem. The first is also the answer.
  std::optional<FitSummary> fit;
  std::optional<Training> training;  ///< Absent if the solver chose the solution's form itself.
};

/// A way from a system to a solution. `solve` and studies both run solvers through this. A solver
/// is handed no problem, and so cannot see a known solution. Immutable and thread-safe.
class Solver {
 public:
  struct Identity {
    std::string name;           ///< With only the options that differ from the defaults.
    std::string definition;     ///< With every option, so that it keeps its meaning.
    std::string own_stages;     ///< What their authors say of the stages that are not built in.
    std::string revision = {};  ///< Differs once a release has changed the algorithm.
  };

  virtual ~Solver() = default;

  [[nodiscard]] virtual const Identity& identity() const = 0;
  /// Whether one of `setting_names()` has a meaning here.
  [[nodiscard]] virtual bool takes(const std::string& setting) const = 0;
  /// The evaluations that it gets if the user gives no budget; nothing if it ends by itself.
  [[nodiscard]] virtual std::optional<std::int64_t> default_budget() const = 0;
  /// Throws the InputError that `solve` would, without solving.
  virtual void check(const System& system, const SolverSettings& settings) const = 0;

  /// On the calling thread, and a pure function of its arguments but for the times.
  [[nodiscard]] virtual SolverResult solve(const System& system, const SolverSettings& settings,
                                           const Allowance& allowance, Seed seed) const = 0;
};

}  // namespace emden
