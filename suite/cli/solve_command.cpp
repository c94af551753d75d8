#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/writing/numbers.hpp"
#include "suite/cli/command.hpp"
#include "suite/cli/solution_output.hpp"
#include "suite/problem/registry.hpp"
#include "suite/run/settings.hpp"
#include "suite/solve/saved.hpp"

namespace emden {
namespace {

ParameterValues read_assignments(const std::vector<std::string>& assignments) {
  ParameterValues values;
  for (const std::string& assignment : assignments) {
    const auto equals = assignment.find('=');
    if (equals == std::string::npos)
      throw InputError(fmt::format("--set {} has no '='", assignment), "Write --set NAME=VALUE.");
    values[assignment.substr(0, equals)] = assignment.substr(equals + 1);
  }
  return values;
}

void print_problem(const Problem& problem) {
  fmt::print("{}{}{}\n", printable(problem.name), problem.title.empty() ? "" : ": ",
             printable(problem.title));
  for (const std::string& equation : problem.equations) fmt::print("  {}\n", equation);
  fmt::print("  for {} in [{}, {}]\n", problem.variable, problem.left, problem.right);
  for (const std::string& condition : problem.conditions) fmt::print("  {}\n", condition);
  for (const auto& [name, value] : problem.parameters) fmt::print("  where {} = {}\n", name, value);
  fmt::print("\n");
}

std::string describe_answer(const Solution& solution) {
  const std::size_t pieces = solution.pieces[0].size();
  std::size_t neurons = 0;
  for (const auto& function : solution.pieces)
    for (const Piece& piece : function) neurons += piece.neurons.size() / 3;
  if (neurons == 0) return fmt::format("Chebyshev series on {}", counted(pieces, "piece"));
  return fmt::format("{} on {}", counted(neurons, solution.activation + " neuron"),
                     counted(pieces, "piece"));
}

void print_verdict(const SolveResult& result, bool has_answer) {
  fmt::print("{}: {}.\n", result.verdict.solved ? "Solved" : "NOT SOLVED", result.verdict.reason);
  if (!result.verdict.advice.empty()) fmt::print("{}\n", result.verdict.advice);
  if (has_answer && result.max_error && std::isfinite(*result.max_error))
    fmt::print("The largest absolute difference from the file's known solution is {:.1e}.\n",
               *result.max_error);
  fmt::print("{}, seed {}: {}{} in {:.2g} s.\n", result.solver, result.seed,
             has_answer ? describe_answer(result.solution) + ", " : "",
             counted(result.evaluations, "evaluation"), result.seconds);
}

void print_result(const Problem& problem, const SolveResult& result, const SolutionOutput& output,
                  bool as_json) {
  // Without an estimate of its error, an iterate is not worth showing.
  const bool has_answer = std::isfinite(result.verdict.estimated_error);
  if (as_json) {
    fmt::print("{}\n", to_json(result, output.points(result.solution, 11), output.derivatives()));
  } else {
    print_problem(problem);
    if (has_answer) {
      output.print_table(result.solution);
      fmt::print("\n");
    }
    print_verdict(result, has_answer);
  }
}

}  // namespace

Exit solve_command(Arguments& arguments) {
  std::string name;
  std::vector<std::string> assignments;
  SolveOptions options;
  std::string activation;
  std::string save;
  bool as_json = false;
  int threads = 0;
  arguments.text("PROBLEM", name, "", "A problem file, or a name from 'emden list'");
  arguments.text("--solver", options.solver, "S",
                 "auto, chebyshev, or a chain of stages such as pso+slsqp");
  arguments.positive("--tolerance", options.tolerance,
                     "The largest error allowed, over the unknown's largest magnitude");
  arguments.texts("--set", assignments, "NAME=VALUE", "Change a parameter");
  arguments.integer("--seed", options.seed, 0, INT64_MAX, "Fixes all chance");
  arguments.integer("--neurons", options.neurons, 1, most_neurons,
                    "Train one network of this width, in the papers' form");
  arguments.text("--activation", activation, "NAME", "For a chain of stages: the activation");
  arguments.integer("--points", options.points, 1, most_points,
                    "For a chain of stages: the points of the grid");
  arguments.integer("--budget", options.budget, 1, INT64_MAX, "The most evaluations");
  SolutionOutput output(arguments);
  arguments.text("--save", save, "FILE", "Save the solution for 'emden evaluate'");
  arguments.flag("--json", as_json, "Print one JSON object");
  arguments.threads(threads);
  arguments.parse();
  if (!activation.empty()) options.activation = activation;

  const Problem problem = load_problem(name, read_assignments(assignments));
  output.check(problem.left, problem.right, name, save);
  const SolveResult result = solve(problem, options);
  write_then_print(
      [&] {
        if (!save.empty()) save_solution(save, problem, result);
        output.write_files(result.solution,
                           result.verdict.solved ? problem.name : problem.name + " (NOT SOLVED)");
      },
      [&] { print_result(problem, result, output, as_json); });
  return result.verdict.solved ? Exit::success : Exit::no;
}

}  // namespace emden
