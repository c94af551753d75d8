#include "suite/solve/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>

#include "solvers/chain/run_chain.hpp"
#include "suite/model/network.hpp"

namespace emden {
namespace {

WholeResult run_whole_solver(const Problem& problem, const SolveOptions& options) {
  if (options.activation || options.points) {
    throw InputError(fmt::format("'{}' chooses its own activation and points", options.solver),
                     "Leave these options out, or use a chain of stages, such as varpro.");
  }
  if (options.solver == "chebyshev" && options.neurons)
    throw InputError("'chebyshev' has no neurons");
  WholeOptions whole{options.tolerance, Seed{options.seed}, options.neurons};
  whole.budget = options.budget.value_or(whole.budget);
  whole.cancel = options.cancel;
  return (options.solver == "auto" ? solve_auto : solve_chebyshev)(problem, whole);
}

WholeResult run_stages(const Problem& problem, const Chain& chain, const NetworkSetup& setup,
                       const SolveOptions& options) {
  Limits limits;
  limits.budget = options.budget.value_or(chain.default_budget());
  limits.cancel = options.cancel;
  const ChainResult run =
      run_chain(chain, *make_network_loss(problem, setup), limits, Seed{options.seed});
  WholeResult result{
      network_solution(problem, setup, run.weights), {}, run.evaluations, run.iterations};
  result.verdict = run.stop == Stop::failed
                       ? Verdict{false, "a stage failed: " + run.failure, "Use another solver."}
                       : judge(problem, result.solution, options.tolerance);
  return result;
}

std::optional<double> known_error(const Problem& problem, const Solution& solution) {
  std::optional<double> largest;
  for (int u = 0; u < std::ssize(problem.unknowns); ++u) {
    std::vector<double> x;
    std::vector<double> truth;
    if (problem.answer->has_exact(u)) {
      x = even_grid(solution, 1001);
      truth = problem.answer->exact(u, x);
    }
    for (const auto& [point, value] : problem.answer->reference(u)) {
      x.push_back(point);
      truth.push_back(value);
    }
    const std::vector<double> values = solution.evaluate(u, x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double error = std::abs(values[i] - truth[i]);
      largest = std::max(largest.value_or(0), std::isnan(error) ? HUGE_VAL : error);
    }
  }
  return largest;
}

}  // namespace

SolveResult solve(const Problem& problem, const SolveOptions& options, const StageTable& stages) {
  require_tolerance(options.tolerance);
  const NetworkSetup setup{options.activation.value_or(problem.network.activation),
                           options.neurons.value_or(problem.network.neurons),
                           options.points.value_or(problem.network.points)};
  std::optional<Chain> chain;
  if (!is_whole_solver(options.solver)) chain = parse_chain(options.solver, stages);
  const auto start = std::chrono::steady_clock::now();
  WholeResult found =
      chain ? run_stages(problem, *chain, setup, options) : run_whole_solver(problem, options);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  const std::optional<double> max_error = known_error(problem, found.solution);
  const double loss = papers_loss(problem, found.solution, setup.points);
  return {problem.name,
          chain ? chain->label() : options.solver,
          options.seed,
          std::move(found.solution),
          std::move(found.verdict),
          max_error,
          loss,
          found.evaluations,
          elapsed.count()};
}

std::vector<double> even_grid(const Solution& solution, int count) {
  const double left = solution.pieces[0].front().left;
  const double right = solution.pieces[0].back().right;
  std::vector<double> x{left};
  // Dividing last gives 0.3 rather than 0.30000000000000004.
  for (int i = 1; i < count; ++i)
    x.push_back(i + 1 == count ? right : left + (right - left) * i / (count - 1));
  return x;
}

std::string to_json(const SolveResult& result, std::span<const double> x, int derivatives) {
  using Json = nlohmann::ordered_json;
  const Solution& solution = result.solution;
  Json values = Json::object();
  for (int u = 0; u < std::ssize(solution.unknowns); ++u)
    for (int order = 0; order <= derivatives; ++order)
      values[solution.unknowns[u] + std::string(order, '\'')] = solution.evaluate(u, x, order);
  Json json{{"problem", result.problem},
            {"solver", result.solver},
            {"seed", result.seed},
            {"solved", result.verdict.solved},
            {"reason", result.verdict.reason},
            {"advice", result.verdict.advice},
            {"estimated_error", result.verdict.estimated_error},
            {"max_error", result.max_error ? Json(*result.max_error) : Json()},
            {"loss", result.loss},
            {"evaluations", result.evaluations},
            {"seconds", result.seconds},
            {"pieces", solution.pieces[0].size()},
            {"x", std::vector(x.begin(), x.end())},
            {"values", values}};
  if (!solution.activation.empty()) json["activation"] = solution.activation;
  if (solution.in_papers_form()) json["weights"] = solution.weights();
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace emden
