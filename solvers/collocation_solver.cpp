#include "solvers/collocation_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "solvers/models/shallow_network.hpp"
#include "solvers/network_fit/network_fit.hpp"

namespace emden {
namespace {

WorkBudget work_budget(const Allowance& allowance) {
  constexpr double max_work = 8e9;  // two or three seconds on a current core
  return {Budget(allowance.evaluations.value_or(INT64_MAX), allowance.cancel), max_work};
}

class CollocationSolver final : public Solver {
 public:
  CollocationSolver(const std::string& name, PieceBasis basis)
      : identity_{name, name, {}}, basis_(basis) {}

  [[nodiscard]] const Identity& identity() const override { return identity_; }
  [[nodiscard]] bool takes(const std::string& setting) const override {
    return setting == "tolerance" || (setting == "neurons" && basis_ == PieceBasis::gaussian);
  }
  [[nodiscard]] std::optional<std::int64_t> default_budget() const override { return std::nullopt; }

  void check(const System& system, const SolverSettings& settings) const override {
    require_tolerance(settings.tolerance);
    if (system.structure.extrapolates) {
      throw InputError(
          "with 'extrapolate', the equation has no one solution that collocation could find",
          "Train a network with a chain of stages, such as --solver random+lm. A study needs "
          "'exact' or 'reference' too.");
    }
    if (!settings.neurons) return;
    require_width(*settings.neurons);
    if (*settings.neurons * system.unknowns.size() > max_neurons) {
      throw InputError(
          fmt::format("a system's networks together may have at most {} neurons", max_neurons),
          "Leave the width to 'auto'.");
    }
  }

  [[nodiscard]] SolverResult solve(const System& system, const SolverSettings& settings,
                                   const Allowance& allowance, Seed seed) const override {
    check(system, settings);
    const Stopwatch stopwatch;
    WorkBudget budget = work_budget(allowance);
    CheckedSolution found =
        solve_and_check(system, basis_ == PieceBasis::gaussian ? std::optional(seed) : std::nullopt,
                        settings.tolerance, budget);
    SolverResult result;
    if (settings.neurons) {
      result.solution =
          fit_network(system, found, *settings.neurons, settings.tolerance, seed, budget);
      found.finding = judge_against(found, result.solution, settings.tolerance);
    } else {
      result.solution = Solution(std::move(found.answer));
    }
    const Verdict& verdict = result.verdict.emplace(put_in_words(found.finding, system));
    result.time = stopwatch.elapsed();

    result.evaluations = budget.evaluations.spent();
    result.iterations = budget.iterations;
    result.stop = verdict.solved ? "converged" : "declined";
    if (!std::ranges::all_of(result.solution.weights(),
                             [](double weight) { return std::isfinite(weight); }))
      result.failure = "no finite answer was found: " + verdict.reason;
    return result;
  }

 private:
  Identity identity_;
  PieceBasis basis_;
};

}  // namespace

std::shared_ptr<const Solver> collocation_solver(const std::string& name, PieceBasis basis) {
  return std::make_shared<CollocationSolver>(name, basis);
}

Verdict judge(const System& system, const Solution& answer, double tolerance,
              const std::atomic<bool>* cancel) {
  require_tolerance(tolerance);
  if (system.structure.extrapolates) return put_in_words({Status::extrapolated}, system);
  WorkBudget budget = work_budget({.cancel = cancel});
  return put_in_words(
      judge_against(solve_and_check(system, std::nullopt, tolerance, budget), answer, tolerance),
      system);
}

}  // namespace emden
