#include "solvers/collocation_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "solvers/classical.hpp"
#include "solvers/discretisation/compiled_system.hpp"
#include "solvers/evolution/checked_evolution.hpp"
#include "solvers/models/shallow_network.hpp"
#include "solvers/network_fit/network_fit.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

// Another answer's numbers are its own, and as far off as they are from the known ones.
Judged judged_against(const CheckedSolution& known, const Solution& answer, const System& system,
                      double tolerance) {
  auto [finding, errors] = judge_against(known, answer, tolerance);
  std::vector<NamedNumber> numbers = errors.empty() ? std::vector<NamedNumber>() : known.numbers;
  const std::vector<double> values =
      numbers.empty() ? std::vector<double>() : number_values(system, answer);
  double gap = 0;
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    numbers[k].error += std::abs(values[k] - numbers[k].value);
    gap = std::max(
        gap, std::isnan(values[k]) ? 1 : std::min(1.0, relative_error(numbers[k], tolerance)));
    numbers[k].value = values[k];
    numbers[k].standard_error = std::nan("");
  }
  if (gap > finding.estimated_error)
    finding = weigh_gap(known.finding, std::min(gap, 0.5), tolerance);
  return {answer, put_in_words(finding, system), std::move(errors), std::move(numbers)};
}

void take_answer(Judged answer, SolverResult& result) {
  result.solution = std::move(answer.solution);
  result.verdict = std::move(answer.verdict);
  result.errors = std::move(answer.errors);
  result.numbers = std::move(answer.numbers);
}

void solve_in_time(const System& system, double tolerance, const Allowance& allowance,
                   WorkBudget& budget, SolverResult& result) {
  CheckedEvolution found = solve_evolution(system, tolerance, allowance.times, budget);
  take_answer(
      {std::move(found.answer), put_in_words(found.finding, system), std::move(found.errors)},
      result);
  if (result.errors.empty()) result.failure = result.verdict->reason;
}

void solve_in_one_variable(const System& system, double tolerance, const Allowance& allowance,
                           WorkBudget& budget, SolverResult& result) {
  WholeAnswer found = solve_whole(system, tolerance, budget, allowance);
  take_answer(in_words(std::move(found.answer), system), result);
  for (CheckedSolution& other : found.others)
    result.others.push_back(in_words(std::move(other), system));
  for (CheckedSolution& mode : found.modes)
    result.modes.push_back(in_words(std::move(mode), system));
  result.fit = found.fit;
}

class CollocationSolver final : public Solver {
 public:
  CollocationSolver(const std::string& name, bool fits_networks)
      : identity_{name, name, {}, "2"}, fits_networks_(fits_networks) {}

  [[nodiscard]] const Identity& identity() const override { return identity_; }
  [[nodiscard]] bool takes(const std::string& setting) const override {
    return setting == "tolerance" || (setting == "neurons" && fits_networks_);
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
    if (system.evolves()) {
      if (!settings.neurons) return;
      throw InputError("'auto' fits no network to an evolution equation",
                       "Leave out the neurons, or train one with --solver train.");
    }
    if (system.structure.has_impulses && system.posing.sought.empty())
      static_cast<void>(CompiledSystem::of(system));
    if (!settings.neurons) return;
    require_trainable(system);
    if (!system.posing.sought.empty())
      throw InputError("'auto' fits no network to a problem with free constants",
                       "Leave out the neurons, or train one with --solver train.");
    require_width(*settings.neurons);
    require_smooth(system);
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
    SolverResult result;
    if (system.evolves()) {
      solve_in_time(system, settings.tolerance, allowance, budget, result);
    } else if (settings.neurons) {
      const CheckedSolution known = solve_for_reference(system, settings.tolerance, budget);
      const Solution network =
          fit_network(system, known, *settings.neurons, settings.tolerance, seed, budget);
      take_answer(judged_against(known, network, system, settings.tolerance), result);
    } else {
      solve_in_one_variable(system, settings.tolerance, allowance, budget, result);
    }
    const Verdict& verdict = result.verdict.value();
    result.time = stopwatch.elapsed();

    result.evaluations = budget.evaluations.spent();
    result.iterations = budget.iterations;
    result.stop = verdict.solved ? "converged" : "declined";
    if (!verdict.solved && !std::ranges::all_of(result.solution.weights(), [](double weight) {
          return std::isfinite(weight);
        }))
      result.failure = "no finite answer was found: " + verdict.reason;
    return result;
  }

 private:
  Identity identity_;
  bool fits_networks_;
};

}  // namespace

std::shared_ptr<const Solver> collocation_solver(const std::string& name, bool fits_networks) {
  return std::make_shared<CollocationSolver>(name, fits_networks);
}

Judged judge(const System& system, const Solution& answer, double tolerance, Allowance allowance) {
  require_tolerance(tolerance);
  if (system.structure.extrapolates)
    return {answer, put_in_words({Status::extrapolated}, system), {}};
  allowance.evaluations.reset();
  WorkBudget budget = work_budget(allowance);
  if (!system.evolves())
    return judged_against(solve_for_reference(system, tolerance, budget), answer, system,
                          tolerance);
  auto [finding, errors] =
      judge_against(solve_evolution(system, std::max(tolerance / 10, std::min(tolerance, 1e-9)),
                                    allowance.times, budget),
                    answer, tolerance);
  return {answer, put_in_words(finding, system), std::move(errors)};
}

}  // namespace emden
