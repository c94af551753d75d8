#include "reports/comparison/exports.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace emden {
namespace {

using Json = nlohmann::ordered_json;

// The readers take no infinity.
double finite(double value) { return std::min(value, 1e300); }

std::string data_rows(const ComparedRun& trial) {
  std::string text = "evaluations raw_y error\n";
  ScoredCheckpoint last;
  const auto add = [&](const ScoredCheckpoint& point) {
    text += fmt::format("{} {:.9e} {:.9e}\n", point.evaluations, finite(point.loss),
                        finite(point.max_error));
    last = point;
  };
  // IOHinspector takes evaluation 1, and nothing else, for the start of a run.
  if (trial.checkpoints.empty() || trial.checkpoints.front().evaluations > 1) add({1});
  for (const ScoredCheckpoint& point : trial.checkpoints) add(point);
  const auto spent = static_cast<std::int64_t>(trial.evaluations);
  if (spent > last.evaluations) add({spent, last.loss, last.max_error});
  return text;
}

Json run_entry(const ComparedRun& trial) {
  const std::int64_t best_at = trial.checkpoints.empty() ? 1 : trial.checkpoints.back().evaluations;
  // Only the weights of the final answer are stored.
  const Json weights = trial.cut ? Json::array() : Json(trial.record->weights);
  return {{"instance", 1},
          {"evals", std::max<std::int64_t>(1, static_cast<std::int64_t>(trial.evaluations))},
          {"run", trial.record->run},
          {"best", {{"evals", best_at}, {"y", finite(trial.loss)}, {"x", weights}}}};
}

// A solver that picks its own width is filed under the problem's, where its rivals are.
std::size_t dimension(const RunSet& run_set, const StudyProblem& problem) {
  for (const ComparedRun& trial : run_set.trials) {
    if (trial.record->solution.empty() && !trial.record->weights.empty())
      return trial.record->weights.size();
  }
  return nominal_weight_count(problem);
}

void export_run_set(Page& page, const ComparisonData& comparison, const RunSet& run_set) {
  const StudyProblem& problem = comparison.results.study.problems[run_set.problem];
  const std::string& solver = comparison.solver_label(run_set.solver);
  const std::size_t id = run_set.problem + 1;
  std::string stem = "f" + file_stem(id, problem.label);
  if (const std::size_t dash = stem.find('-'); dash != std::string::npos) stem[dash] = '_';
  const std::size_t weights = dimension(run_set, problem);
  const std::string data_path = fmt::format("data_{}/IOHprofiler_f{}_DIM{}.dat", stem, id, weights);

  std::string data;
  Json runs = Json::array();
  for (const ComparedRun& trial : run_set.trials) {
    data += data_rows(trial);
    runs.push_back(run_entry(trial));
  }
  const Json index = {
      {"version", "0.3.15"},  // Of the format.
      {"suite", "emden"},
      {"function_id", id},
      {"function_name", problem.label},
      {"maximization", false},
      {"algorithm", {{"name", solver}, {"info", comparison.results.study.name}}},
      {"run_attributes", {"run"}},
      {"attributes", {"evaluations", "raw_y", "error"}},
      {"scenarios",
       Json::array({{{"dimension", weights}, {"path", data_path}, {"runs", std::move(runs)}}})}};
  const auto folder = std::filesystem::path("iohprofiler") / file_stem(run_set.solver + 1, solver);
  page.export_file(folder / data_path, data);
  page.export_file(folder / fmt::format("IOHprofiler_{}.json", stem), index.dump() + '\n');
}

}  // namespace

void export_runs(Page& page, const ComparisonData& comparison) {
  std::string text =
      to_csv({{"problem", "solver", "run", "seed", "loss", "max_error", "relative_error",
               "evaluations", "cpu_seconds", "first_hit_evaluations", "first_hit_seconds", "stop",
               "failure", "machine"}});
  for (const std::vector<RunSet>& rivals : comparison.run_sets) {
    for (const RunSet& run_set : rivals) {
      for (const ComparedRun& trial : run_set.trials) {
        const RunRecord& run = *trial.record;
        const auto if_hit = [](TargetAttempt attempt) {
          return attempt.succeeded ? Cell(attempt.cost) : Cell();
        };
        text += to_csv_line(Row{run.problem, run.solver, static_cast<double>(run.run),
                                std::to_string(run.seed), trial.loss, trial.absolute_error,
                                trial.error, trial.evaluations, trial.seconds,
                                if_hit(run_set.evaluations_to(trial, comparison.target)),
                                if_hit(run_set.seconds_to(trial, comparison.target)),
                                trial.cut ? "cut" : run.stop, run.failure, run.timing.machine});
      }
    }
  }
  page.export_file("tables/runs.csv", text);
}

void export_iohprofiler(Page& page, const ComparisonData& comparison) {
  for (const std::vector<RunSet>& rivals : comparison.run_sets) {
    for (const RunSet& run_set : rivals) export_run_set(page, comparison, run_set);
  }
}

}  // namespace emden
