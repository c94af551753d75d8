#include "suite/study/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "suite/study/variants.hpp"

namespace emden {
namespace {

void check_range(const char* name, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value >= least && value <= most) return;
  throw InputError(
      fmt::format("'{}' must be a whole number from {} to {}, not {}", name, least, most, value));
}

void check_plan(const StudyPlan& plan) {
  check_range("runs", plan.runs, 1, max_runs);
  check_range("seed", plan.seed, 0, max_seed);
  check_range("budget", plan.budget.value_or(1), 1, max_budget);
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
void check_solvers(const ProblemVariant& variant, const std::vector<SolverVariant>& solvers) {
  for (const SolverVariant& solver : solvers) {
    SolverSettings settings = solver.choice.settings();
    settings.usual_network = variant.problem.network;
    try {
      solver.choice.solver()->check(*variant.problem.system, settings);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("'{}' cannot run on '{}'", solver.entry.label, variant.entry.label),
          error.what());
    }
  }
}

// Whether a solver fits a problem depends only on the size of its network and on whether that is
// trained on a grid, so one solver stands for all that share these.
std::vector<SolverVariant> one_of_each_size(std::vector<SolverVariant> solvers) {
  std::set<std::tuple<bool, std::optional<int>, std::optional<int>>> seen;
  std::erase_if(solvers, [&](const SolverVariant& solver) {
    const SolverSettings& settings = solver.choice.settings();
    return !seen.emplace(solver.choice.solver()->takes("points"), settings.neurons, settings.points)
                .second;
  });
  return solvers;
}

}  // namespace

std::optional<std::int64_t> read_budget(const LocatedText& typed, std::string_view name) {
  if (typed.text == "none") return std::nullopt;
  return read_whole_number(typed, name, 1, max_budget);
}

void check_size(std::size_t pairs, int runs, const LocatedText& cause) {
  if (pairs <= max_series && static_cast<std::int64_t>(pairs) * runs <= max_study_runs) return;
  throw InputError(cause.where(),
                   fmt::format("the study has more than the limit of {} pairs of a problem and a "
                               "solver, or of {} runs",
                               max_series, max_study_runs),
                   "Sweep fewer values, or split it into several studies.");
}

std::size_t combination_count(const std::vector<Sweep>& sweeps) {
  std::size_t count = 1;
  for (const Sweep& sweep : sweeps) {
    count *= sweep.values.size();
    check_size(count, 1, sweep.name);
  }
  return count;
}

std::vector<Choice> combinations(const std::vector<Sweep>& sweeps) {
  std::vector<Choice> choices(1);
  for (const Sweep& sweep : sweeps) {
    std::vector<Choice> wider;
    for (const Choice& choice : choices) {
      for (const LocatedText& value : sweep.values) {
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
  std::vector<SolverVariant> solvers = solver_variants(plan, stages);
  for (const SolverVariant& solver : solvers) study.solvers.push_back(solver.entry);
  std::vector<ProblemVariant> variants = problem_variants(plan, study.solvers.size());
  for (std::size_t problem = 0; problem < variants.size(); ++problem) {
    for (std::size_t solver = 0; solver < study.solvers.size(); ++solver) {
      study.series.push_back({problem, solver, plan.runs});
    }
  }
  solvers = one_of_each_size(std::move(solvers));
  for (const ProblemVariant& variant : variants) check_solvers(variant, solvers);
  for (ProblemVariant& variant : variants) {
    variant.entry.reference = choose_reference(variant.problem, variant.entry.label);
    study.problems.push_back(std::move(variant.entry));
  }
  return study;
}

}  // namespace emden
