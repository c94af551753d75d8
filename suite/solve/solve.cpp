#include "suite/solve/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "solvers/collocation_solver.hpp"
#include "solvers/models/papers_loss.hpp"
#include "solvers/solver_table.hpp"
#include "suite/scoring/scorer.hpp"

namespace emden {
namespace {

constexpr int scored_points = 1001;

// The options are the label's settings by another name, but that a chain's answer is judged by a
// tolerance too.
SolverSettings settings_with(SolverChoice choice, const SolveOptions& options) {
  if (options.activation) choice.set({"activation", *options.activation});
  if (options.neurons) choice.set({"neurons", std::to_string(*options.neurons)});
  if (options.points) choice.set({"points", std::to_string(*options.points)});
  require_tolerance(options.tolerance);
  SolverSettings settings = choice.settings();
  if (!choice.is_set("tolerance")) {
    settings.tolerance = options.tolerance;
  } else if (options.tolerance != SolveOptions().tolerance) {
    throw InputError("'tolerance' is given twice", "Keep one.");
  }
  return settings;
}

Verdict verdict_on(const SolverResult& found, const System& system, double tolerance,
                   const std::atomic<bool>* cancel) {
  if (found.verdict) return *found.verdict;
  if (!found.failure.empty())
    return put_in_words({.status = Status::solver_failed, .failure = found.failure}, system);
  return judge(system, found.solution, tolerance, cancel);
}

}  // namespace

SolveResult solve(const Problem& problem, const SolveOptions& options, const StageTable& stages) {
  const System& system = *problem.system;
  const SolverChoice choice(options.solver, stages);
  SolverSettings settings = settings_with(choice, options);
  settings.usual_network = problem.network;

  SolveResult result;
  result.problem = problem.name;
  result.solver = choice.label();
  result.seed = options.seed;
  const Stopwatch stopwatch;
  const SolverResult found = choice.solver()->solve(
      system, settings, {options.budget, options.cancel}, Seed{options.seed});
  result.verdict = verdict_on(found, system, settings.tolerance, options.cancel);
  result.seconds = stopwatch.elapsed().wall_seconds;

  result.solution = found.solution;
  result.evaluations = found.evaluations;
  result.loss = papers_loss(system, found.solution, settings.network().points);
  if (const Scorer scorer(problem, {}, system.axis().even_points(scored_points));
      scorer.knows_any())
    result.max_error = scorer.score(found.solution).max_error;
  return result;
}

std::string to_json(const SolveResult& result, std::span<const double> x, int derivatives) {
  using Json = nlohmann::ordered_json;
  const Solution& solution = result.solution;
  Json values = Json::object();
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u)
    for (int order = 0; order <= derivatives; ++order)
      values[solution.unknowns()[u] + std::string(order, '\'')] = solution.evaluate(u, x, order);
  Json json{{"problem", result.problem},
            {"solver", result.solver},
            {"seed", result.seed},
            {"solved", result.verdict.solved},
            {"status", to_string(result.verdict.status)},
            {"reason", result.verdict.reason},
            {"advice", result.verdict.advice},
            {"estimated_error", result.verdict.estimated_error},
            {"max_error", result.max_error ? Json(*result.max_error) : Json()},
            {"loss", result.loss},
            {"evaluations", result.evaluations},
            {"seconds", result.seconds},
            {"pieces", solution.mesh().size() - 1},
            {"x", std::vector(x.begin(), x.end())},
            {"values", values}};
  if (!solution.activation().empty()) json["activation"] = solution.activation();
  if (solution.in_papers_form()) json["weights"] = solution.weights();
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace emden
