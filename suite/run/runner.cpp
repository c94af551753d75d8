#include "suite/run/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "solvers/chain/run_chain.hpp"
#include "suite/core/clock.hpp"
#include "suite/model/network.hpp"
#include "suite/run/execute.hpp"
#include "suite/run/settings.hpp"
#include "suite/run/solution_text.hpp"

namespace emden {
namespace {

// Adds the time of its own life to a run's.
class Stopwatch {
 public:
  explicit Stopwatch(Timing& timing) : timing_(timing) {}
  ~Stopwatch() {
    timing_.cpu_seconds += thread_seconds() - cpu_start_;
    timing_.wall_seconds += std::chrono::duration<double>(Clock::now() - wall_start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  Timing& timing_;
  Clock::time_point wall_start_ = Clock::now();
  double cpu_start_ = thread_seconds();
};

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
  for (const TrueValues& one : problem.table) {
    record.errors.insert(record.errors.end(), one.x.size(), no_answer);
  }
}

Chain stored_chain(const StudySolver& solver, const StageTable& stages) {
  Chain chain = parse_chain(solver.definition, stages);
  if (describe_own_stages(chain) != solver.own_stages) {
    throw InputError(fmt::format("the stages of '{}' differ from the study's", solver.label));
  }
  return chain;
}

}  // namespace

Seed run_seed(std::uint64_t study_seed, const std::string& problem_label, int run) {
  return {Seed{study_seed}.derive(problem_label).derive(run).value >> 11U};
}

std::string describe_own_stages(const Chain& chain) {
  static const StageTable built_in;
  std::string text;
  for (const Link& link : chain.links) {
    if (std::ranges::count(built_in.all(), link.stage.name, &Stage::name) > 0) continue;
    text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", link.stage.name, link.stage.summary);
  }
  return text;
}

void Runner::check(const Study& study, const StageTable& stages) {
  if (study.series.empty()) throw InputError("the study has no runs");
  for (const StudySolver& solver : study.solvers) {
    try {
      if (!is_whole_solver(solver.name)) stored_chain(solver, stages);
    } catch (const InputError&) {
      if (!solver.external) throw;
      throw InputError(fmt::format("'{}' has a stage that is not built in", solver.label),
                       "Run the study from the program that defines it, with the same stages.");
    }
  }
}

Runner::Runner(const Study& study, const StageTable& stages)
    : study_(study), machine_(current_provenance().id()) {
  for (const StudyProblem& entry : study.problems) {
    problems_.push_back(parse_problem(entry.text, entry.name, entry.parameters));
    scorers_.emplace_back(problems_.back(), entry);
  }
  for (const StudySolver& solver : study.solvers) {
    std::optional<Chain>& chain = chains_.emplace_back();
    try {
      if (!is_whole_solver(solver.name)) chain = stored_chain(solver, stages);
    } catch (const InputError&) {
      chain.reset();  // its stored answers can still be scored
    }
  }
}

bool Runner::can_run(std::size_t series) const {
  return is_whole_solver(solver(series).name) || chains_[study_.series[series].solver].has_value();
}

RunRecord Runner::run(std::size_t series, int run, const std::atomic<bool>* cancel) const {
  const StudyProblem& entry = study_.problems[study_.series[series].problem];
  RunRecord record;
  record.problem = entry.label;
  record.solver = solver(series).label;
  record.run = run;
  record.spec = study_.spec(study_.series[series]);
  record.seed = run_seed(study_.seed, entry.label, run).value;
  record.timing.machine = machine_;
  try {
    if (is_whole_solver(solver(series).name)) {
      run_whole(series, record, cancel);
    } else {
      run_stages(series, record, cancel);
    }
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
  if (cancel != nullptr && *cancel && solver(series).external) throw Cancelled{};
  round_to_nanoseconds(record.timing);
  return record;
}

void Runner::run_stages(std::size_t series, RunRecord& record,
                        const std::atomic<bool>* cancel) const {
  const std::optional<Chain>& chain = chains_[study_.series[series].solver];
  if (!chain) throw std::logic_error("this program lacks a stage of " + record.solver);
  const NetworkSetup setup = network_setup(problem(series), solver(series));
  const auto loss = make_network_loss(problem(series), setup);
  Limits limits = chain_limits(solver(series));
  limits.budget = solver(series).budget.value_or(chain->default_budget());
  limits.cancel = cancel;

  const ChainResult result = [&] {
    const Stopwatch stopwatch(record.timing);
    return run_chain(*chain, *loss, limits, Seed{record.seed});
  }();

  record.evaluations = result.evaluations;
  record.iterations = result.iterations;
  record.stop = to_string(result.stop);
  for (const StageResult& stage : result.stages) {
    record.stages.push_back({stage.name, stage.evaluations, stage.iterations, stage.loss,
                             std::string(to_string(stage.stop))});
  }
  if (result.stop == Stop::failed) throw std::runtime_error(result.failure);
  if (result.checkpoints.empty()) throw std::runtime_error("no finite loss was found");
  Scorer::Score score;
  for (const Checkpoint& point : result.checkpoints) {
    score = scorer(series).score(network_solution(problem(series), setup, point.weights));
    record.checkpoints.push_back({point.evaluations, point.loss, score.max_error});
    record.timing.checkpoint_seconds.push_back(point.cpu_seconds);
  }
  record.loss = result.loss;
  record.weights = result.weights;
  record.max_error = score.max_error;
  record.errors = std::move(score.errors);
}

void Runner::run_whole(std::size_t series, RunRecord& record,
                       const std::atomic<bool>* cancel) const {
  WholeOptions options = whole_options(solver(series));
  options.seed = Seed{record.seed};
  options.cancel = cancel;
  const WholeResult result = [&] {
    const Stopwatch stopwatch(record.timing);
    return (solver(series).name == "auto" ? solve_auto : solve_chebyshev)(problem(series), options);
  }();

  record.evaluations = result.evaluations;
  record.iterations = result.iterations;
  record.solved = result.verdict.solved;
  record.stop = result.verdict.solved ? "converged" : "declined";
  record.weights = result.solution.weights();
  if (record.weights.empty() ||
      !std::ranges::all_of(record.weights, [](double weight) { return std::isfinite(weight); })) {
    throw std::runtime_error("no finite answer was found: " + result.verdict.reason);
  }
  record.solution = solution_text(result.solution);
  record.loss = loss(series, result.solution);
  Scorer::Score score = scorer(series).score(result.solution);
  record.max_error = score.max_error;
  record.errors = std::move(score.errors);
  record.checkpoints = {{record.evaluations, record.loss, record.max_error}};
  record.timing.checkpoint_seconds = {record.timing.cpu_seconds};
}

Solution Runner::answer(std::size_t series, const RunRecord& record) const {
  if (!record.solution.empty()) {
    Solution solution = read_solution(record.solution);
    if (solution.weights() == record.weights && solution.unknowns == problem(series).unknowns) {
      return solution;
    }
    throw InputError("the weights are not those of the stored solution");
  }
  const NetworkSetup setup = network_setup(problem(series), solver(series));
  if (record.weights.size() != 3 * problem(series).unknowns.size() * setup.neurons) {
    throw InputError("the number of weights does not fit the network");
  }
  return network_solution(problem(series), setup, record.weights);
}

double Runner::loss(std::size_t series, const Solution& answer) const {
  const int points = network_setup(problem(series), solver(series)).points;
  const double loss = papers_loss(problem(series), answer, points);
  return std::isfinite(loss) ? loss : no_answer;
}

const Scorer& Runner::scorer(std::size_t series) const {
  return scorers_[study_.series[series].problem];
}

const Problem& Runner::problem(std::size_t series) const {
  return problems_[study_.series[series].problem];
}

const StudySolver& Runner::solver(std::size_t series) const {
  return study_.solvers[study_.series[series].solver];
}

}  // namespace emden
