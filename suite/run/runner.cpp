#include "suite/run/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "problems/files/problem_file.hpp"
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
  record.weights.clear();
  record.solution.clear();
  record.checkpoints.clear();
  record.timing.checkpoint_seconds.clear();
  record.errors.clear();
  for (const TrueValues& one : problem.reference.table) {
    record.errors.insert(record.errors.end(), one.x.size(), no_answer);
  }
}

// The solver of each entry. A sweep over settings has many entries for one.
std::vector<std::shared_ptr<const Solver>> stored_solvers(const Study& study,
                                                          const StageTable& stages, bool required) {
  std::map<std::string, std::shared_ptr<const Solver>> by_definition;
  std::vector<std::shared_ptr<const Solver>> solvers;
  for (const StudySolver& entry : study.solvers) {
    std::shared_ptr<const Solver>& solver = by_definition[entry.definition];
    try {
      if (!solver) solver = SolverChoice(entry.definition, stages).solver();
      if (solver->identity().own_stages != entry.own_stages)
        throw InputError(fmt::format("the stages of '{}' differ from the study's", entry.label));
      solvers.push_back(solver);
    } catch (const InputError&) {
      if (required && !entry.external) throw;
      if (required) {
        throw InputError(fmt::format("'{}' has a stage that is not built in", entry.label),
                         "Run the study from the program that defines it, with the same stages.");
      }
      solvers.emplace_back();  // its stored answers can still be scored
    }
  }
  return solvers;
}

}  // namespace

Seed run_seed(std::uint64_t study_seed, const std::string& problem_label, int run) {
  return {Seed{study_seed}.derive(problem_label).derive(run).value >> 11U};
}

void Runner::check(const Study& study, const StageTable& stages) {
  if (study.series.empty()) throw InputError("the study has no runs");
  stored_solvers(study, stages, true);
}

Runner::Runner(const Study& study, const StageTable& stages)
    : study_(study),
      machine_(current_provenance().id()),
      prepared_(study.problems.size()),
      solvers_(stored_solvers(study, stages, false)) {
  // A sweep over a parameter has many entries in a row for one file.
  for (std::size_t i = 0; i < prepared_.size(); ++i) {
    const StudyProblem& entry = study.problems[i];
    const bool same_file = i > 0 && entry.text == study.problems[i - 1].text;
    prepared_[i].file = same_file ? prepared_[i - 1].file
                                  : std::make_shared<const ProblemFile>(entry.text, entry.name);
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

RunRecord Runner::run(std::size_t series, int run, const std::atomic<bool>* cancel) const {
  const StudyProblem& entry = study_.problems[study_.series[series].problem];
  const StudySolver& solver = study_.solvers[study_.series[series].solver];
  RunRecord record;
  record.problem = entry.label;
  record.solver = solver.label;
  record.run = run;
  record.spec = study_.spec(study_.series[series]);
  record.seed = run_seed(study_.seed, entry.label, run).value;
  record.timing.machine = machine_;
  static_cast<void>(prepared(series));  // a problem that cannot be read is no failed run
  try {
    solve_and_score(series, record, cancel);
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
                             const std::atomic<bool>* cancel) const {
  const std::size_t index = study_.series[series].solver;
  if (!can_run(series)) throw std::logic_error("this program lacks a stage of " + record.solver);
  const System& system = *problem(series).system;
  const SolverSettings chosen = settings(series);
  const SolverResult result = solvers_[index]->solve(
      system, chosen, {study_.solvers[index].budget, cancel}, Seed{record.seed});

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

  Scorer::Score score = scorer(series).score(result.solution);
  record.weights = result.solution.weights();
  record.max_error = score.max_error;
  record.errors = std::move(score.errors);
  const auto add_checkpoint = [&](const ScoredCheckpoint& point, double cpu_seconds) {
    record.checkpoints.push_back(point);
    record.timing.checkpoint_seconds.push_back(cpu_seconds);
  };
  if (result.training) {
    record.loss = result.training->loss;
    for (const Checkpoint& point : result.training->checkpoints) {
      const double error =
          scorer(series).score(result.solution.with_weights(point.weights)).max_error;
      add_checkpoint({point.evaluations, point.loss, error}, point.cpu_seconds);
    }
  } else {
    record.solution = result.solution.to_json().dump();
    record.loss = loss(series, result.solution);
    add_checkpoint({record.evaluations, record.loss, record.max_error}, result.time.cpu_seconds);
  }
}

Solution Runner::answer(std::size_t series, const RunRecord& record) const {
  if (record.solution.empty())
    return make_model(*problem(series).system, settings(series).network())
        ->solution(record.weights);
  Solution solution = Solution::from_json(nlohmann::json::parse(record.solution));
  if (solution.weights() == record.weights && solution.unknowns() == problem(series).unknowns)
    return solution;
  throw InputError("the weights are not those of the stored solution");
}

double Runner::loss(std::size_t series, const Solution& answer) const {
  const double loss =
      papers_loss(*problem(series).system, answer, settings(series).network().points);
  return std::isfinite(loss) ? loss : no_answer;
}

const Scorer& Runner::scorer(std::size_t series) const { return *prepared(series).scorer; }

const Problem& Runner::problem(std::size_t series) const { return prepared(series).problem; }

SolverSettings Runner::settings(std::size_t series) const {
  SolverSettings settings =
      SolverSettings::stored(study_.solvers[study_.series[series].solver].settings);
  settings.usual_network = problem(series).network;
  return settings;
}

}  // namespace emden
