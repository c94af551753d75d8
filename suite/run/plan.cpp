#include "suite/run/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "suite/model/network.hpp"
#include "suite/run/settings.hpp"
#include "suite/run/truth.hpp"
#include "suite/run/variants.hpp"

namespace emden {
namespace {

void check_range(const char* name, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value >= least && value <= most) return;
  throw InputError(
      fmt::format("'{}' must be a whole number from {} to {}, not {}", name, least, most, value));
}

void check_plan(const StudyPlan& plan) {
  check_range("runs", plan.runs, 1, most_runs);
  check_range("seed", plan.seed, 0, most_seed);
  check_range("budget", plan.budget.value_or(1), 1, most_budget);
  if (plan.problems.empty()) throw InputError("the study has no problems");
  if (plan.solvers.empty()) throw InputError("the study has no solvers");
  std::set<std::string> swept;
  for (const Sweep& sweep : plan.sweeps) {
    const std::string& name = sweep.name.text;
    if (sweep.values.empty()) {
      throw InputError(sweep.name.where(), fmt::format("'{}' has no values", name));
    }
    if (!swept.insert(name).second) {
      throw InputError(sweep.name.where(), fmt::format("'{}' is given twice", name));
    }
  }
}

// A network that is too large must be refused now, not fail in every run.
void check_networks(const ProblemVariant& variant, const std::vector<StudySolver>& solvers) {
  std::set<std::pair<int, int>> sizes;
  for (const StudySolver& solver : solvers) {
    const NetworkSetup setup = network_setup(variant.problem, solver);
    if (is_whole_solver(solver.name) || !sizes.emplace(setup.neurons, setup.points).second)
      continue;
    try {
      static_cast<void>(make_network_loss(variant.problem, setup));
    } catch (const InputError& error) {
      throw InputError(fmt::format("'{}' cannot run on '{}'", solver.label, variant.entry.label),
                       error.what());
    }
  }
}

}  // namespace

bool is_setting(const std::string& name) { return std::ranges::count(setting_names(), name) > 0; }

void check_size(std::size_t pairs, int runs, const Typed& cause) {
  if (pairs <= most_series && static_cast<std::int64_t>(pairs) * runs <= most_study_runs) return;
  throw InputError(cause.where(),
                   fmt::format("the study has more than the limit of {} pairs of a problem and a "
                               "solver, or of {} runs",
                               most_series, most_study_runs),
                   "Sweep fewer values, or split it into several studies.");
}

std::size_t combination_count(const Choice& fixed, const std::vector<Sweep>& sweeps) {
  std::size_t count = 1;
  for (const Sweep& sweep : sweeps) {
    if (!fixed.contains(sweep.name.text)) count *= sweep.values.size();
    check_size(count, 1, sweep.name);
  }
  return count;
}

std::vector<Choice> combinations(const Choice& fixed, const std::vector<Sweep>& sweeps) {
  std::vector<Choice> choices{fixed};
  for (const Sweep& sweep : sweeps) {
    if (fixed.contains(sweep.name.text)) continue;
    std::vector<Choice> wider;
    for (const Choice& choice : choices) {
      for (const Typed& value : sweep.values) {
        wider.emplace_back(choice).emplace(sweep.name.text, value);
      }
    }
    choices = std::move(wider);
  }
  return choices;
}

Study make_study(const StudyPlan& plan, const StageTable& stages) {
  check_plan(plan);
  Study study;
  study.name = plan.name;
  study.title = plan.title;
  study.seed = plan.seed;
  study.solvers = solver_variants(plan, stages);
  std::vector<ProblemVariant> variants = problem_variants(plan, study.solvers.size());
  for (std::size_t problem = 0; problem < variants.size(); ++problem) {
    for (std::size_t solver = 0; solver < study.solvers.size(); ++solver) {
      study.series.push_back({problem, solver, plan.runs});
    }
  }
  for (const ProblemVariant& variant : variants) check_networks(variant, study.solvers);
  for (ProblemVariant& variant : variants) {
    establish_truth(variant.problem, variant.entry);
    study.problems.push_back(std::move(variant.entry));
  }
  return study;
}

}  // namespace emden
