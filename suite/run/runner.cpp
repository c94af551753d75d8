#include "suite/run/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "problems/files/problem_file.hpp"
#include "problems/system/system.hpp"
#include "solvers/models/papers_loss.hpp"
#include "solvers/solver_table.hpp"
#include "suite/run/execute.hpp"

namespace emden {
namespace {

// The digits past a nanosecond are noise, and would fill a fifth of every record.
void round_to_nanoseconds(Timing& timing) {
  const auto round = [](double& seconds) { seconds = std::round(seconds * 1e9) / 1e9; };
  round(timing.cpu_seconds);
  round(timing.wall_seconds);
  std::ranges::for_each(timing.checkpoint_seconds, round);
}

void mark_failed(RunRecord& record, const std::string& message, const StudyProblem& problem) {
  record.stop = "failed";
  record.failure = message.empty() ? "an exception without a message" : message;
  record.loss = record.max_error = no_answer;
  record.relative_error.reset();
  record.l2_error.reset();
  record.weights.clear();
  record.solution.clear();
  record.checkpoints.clear();
  record.timing.checkpoint_seconds.clear();
  record.errors.clear();
  for (const TrueValues& one : problem.reference.table) {
    record.errors.insert(record.errors.end(), one.x.size(), no_answer);
  }
}

// The solver of each entry, or null if this program cannot run it as it was defined.
std::vector<std::shared_ptr<const Solver>> stored_solvers(const Study& study,
                                                          const StageTable& stages) {
  // A sweep over settings has many entries for one definition.
  std::map<std::string, std::shared_ptr<const Solver>> by_definition;
  std::vector<std::shared_ptr<const Solver>> solvers;
  for (const StudySolver& entry : study.solvers) {
    const auto [found, is_new] = by_definition.try_emplace(entry.definition + entry.own_stages);
    std::shared_ptr<const Solver>& solver = found->second;
    try {
      if (is_new)
        solver = SolverChoice(entry.definition, entry.external ? stages : StageTable::built_in())
                     .solver();
    } catch (const InputError&) {
      solver.reset();  // its stored answers can still be scored
    }
    const bool same = solver && solver->identity().own_stages == entry.own_stages &&
                      solver->identity().revision == entry.revision &&
                      (entry.budget || !solver->default_budget());
    solvers.push_back(same ? solver : nullptr);
  }
  return solvers;
}

}  // namespace

Seed run_seed(std::uint64_t study_seed, const std::string& problem_label, int run) {
  return {Seed{study_seed}.derive(problem_label).derive(run).value >> 11U};
}

Runner::Runner(const Study& study, const StageTable& stages)
    : study_(study),
      machine_(current_provenance().id()),
      prepared_(study.problems.size()),
      solvers_(stored_solvers(study, stages)) {
  // A sweep over a parameter has many entries in a row for one file.
  for (std::size_t i = 0; i < prepared_.size(); ++i) {
    const StudyProblem& entry = study.problems[i];
    const bool same_file = i > 0 && entry.text == study.problems[i - 1].text;
    prepared_[i].file =
        same_file ? prepared_[i - 1].file
                  : std::make_shared<const ProblemFile>(entry.text, entry.name, Reading::argument);
  }
}

const Runner::Prepared& Runner::prepared(std::size_t series) const {
  const StudyProblem& entry = study_.problems[study_.series[series].problem];
  Prepared& prepared = prepared_[study_.series[series].problem];
  const std::lock_guard lock(prepared.mutex);
  if (!prepared.scorer) {
    prepared.problem = prepared.file->problem(entry.parameters);
    prepared.scorer.emplace(prepared.problem, entry.reference);
  }
  return prepared;
}

bool Runner::can_run(std::size_t series) const {
  return solvers_[study_.series[series].solver] != nullptr;
}

void Runner::require_runnable(std::size_t series) const {
  if (can_run(series)) return;
  const StudySolver& entry = study_.solvers[study_.series[series].solver];
  if (entry.external) {
    throw InputError(fmt::format("'{}' has a stage that is not built in", entry.label),
                     "Run the study from the program that defines it, with the same stages.");
  }
  throw InputError(fmt::format("'{}' was another algorithm in the release that stored this study, "
                               "so its missing runs cannot be made",
                               entry.label),
                   "Run the study's file into a new directory, or finish it with that release. The "
                   "stored runs can still be reported and verified.");
}

RunRecord Runner::run(std::size_t series, int run, const std::atomic<bool>* cancel,
                      const std::function<void(double)>& watch) const {
  const StudyProblem& entry = study_.problems[study_.series[series].problem];
  const StudySolver& solver = study_.solvers[study_.series[series].solver];
  RunRecord record;
  record.problem = entry.label;
  record.solver = solver.label;
  record.run = run;
  record.spec = study_.spec(study_.series[series]);
  record.seed = run_seed(study_.seed, entry.label, run).value;
  record.timing.machine = machine_;
  // Neither of these is a failed run.
  require_runnable(series);
  static_cast<void>(prepared(series));
  try {
    Allowance allowance{solver.budget, cancel};
    if (watch) allowance.watch = [&](double spent, double) { watch(spent); };
    solve_and_score(series, record, allowance);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;  // the host's fault, so not a result
  } catch (const std::exception& error) {
    mark_failed(record, error.what(), entry);
  } catch (...) {
    mark_failed(record, "an exception that is not a std::exception", entry);
  }
  // A stage that swallowed Cancelled has ended early, and must not be stored.
  if (cancel != nullptr && *cancel && solver.external) throw Cancelled{};
  round_to_nanoseconds(record.timing);
  return record;
}

void Runner::solve_and_score(std::size_t series, RunRecord& record,
                             const Allowance& allowance) const {
  const std::size_t index = study_.series[series].solver;

  const System& system = *problem(series).system;
  const SolverSettings chosen = settings(series);
  const SolverResult result = solvers_[index]->solve(system, chosen, allowance, Seed{record.seed});

  record.timing.cpu_seconds = result.time.cpu_seconds;
  record.timing.wall_seconds = result.time.wall_seconds;
  record.evaluations = result.evaluations;
  record.iterations = result.iterations;
  record.stop = result.stop;
  if (result.verdict) record.solved = result.verdict->solved;
  if (result.training) {
    for (const StageResult& stage : result.training->stages)
      record.stages.push_back({stage.name, stage.evaluations, stage.iterations, stage.loss,
                               std::string(to_string(stage.stop))});
  }
  if (!result.failure.empty()) throw std::runtime_error(result.failure);

  // With one scale for all unknowns, the relative error follows from the absolute one.
  const bool has_scales = !study_.problems[study_.series[series].problem].reference.scales.empty();
  const auto relative = [&](const Scorer::Score& scored) {
    return has_scales ? std::optional(scored.relative_error) : std::nullopt;
  };
  Scorer::Score score = scorer(series).score(result.solution);
  record.weights = result.solution.weights();
  record.max_error = score.max_error;
  record.relative_error = relative(score);
  record.l2_error = score.l2_error;
  record.errors = std::move(score.errors);
  const auto add_checkpoint = [&](const ScoredCheckpoint& point, double cpu_seconds) {
    record.checkpoints.push_back(point);
    record.timing.checkpoint_seconds.push_back(cpu_seconds);
  };
  if (result.training) {
    record.loss = result.training->loss;
    for (const Checkpoint& point : result.training->checkpoints) {
      if (allowance.cancel != nullptr && *allowance.cancel) throw Cancelled();
      const Scorer::Score then = scorer(series).score(result.solution.with_weights(point.weights));
      add_checkpoint({point.evaluations, point.loss, then.max_error, relative(then), then.l2_error},
                     point.cpu_seconds);
    }
  } else {
    record.solution = result.solution.to_json().dump();
    record.loss = loss(series, result.solution);
    add_checkpoint(
        {record.evaluations, record.loss, record.max_error, record.relative_error, record.l2_error},
        result.time.cpu_seconds);
  }
}

Solution Runner::answer(std::size_t series, const RunRecord& record) const {
  if (record.solution.empty())
    return make_model(*problem(series).system, settings(series).network())
        ->stored_solution(record.weights);
  Solution solution = Solution::from_json(nlohmann::json::parse(record.solution));
  if (solution.weights() == record.weights &&
      solution.unknowns() == problem(series).system->unknowns)
    return solution;
  throw InputError("the weights are not those of the stored solution");
}

double Runner::loss(std::size_t series, const Solution& answer) const {
  const double loss = papers_loss(*problem(series).system, answer, settings(series).network());
  return std::isfinite(loss) ? loss : no_answer;
}

const Scorer& Runner::scorer(std::size_t series) const { return *prepared(series).scorer; }

const Problem& Runner::problem(std::size_t series) const { return prepared(series).problem; }

SolverSettings Runner::settings(std::size_t series) const {
  const Series& one = study_.series[series];
  SolverSettings settings = SolverSettings::stored(study_.solvers[one.solver].settings);
  settings.usual_network = network_of(study_.problems[one.problem], study_.solvers[one.solver]);
  return settings;
}

}  // namespace emden
