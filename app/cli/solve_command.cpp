#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/cli/command.hpp"
#include "app/cli/number_tables.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/result_text.hpp"
#include "app/cli/table_plot.hpp"
#include "app/cli/typed_values.hpp"
#include "problems/files/registry.hpp"
#include "problems/system/system.hpp"
#include "reports/render/latex.hpp"
#include "solvers/spectrum/spectrum.hpp"
#include "suite/solve/saved.hpp"
#include "suite/solve/solution_view.hpp"
#include "suite/solve/solve_json.hpp"

namespace emden {
namespace {

// What the command is to do with an answer, besides what `SolutionOutput` does.
struct Delivery {
  std::string save;
  std::string latex;
  std::string axes;
  bool as_json = false;
  std::optional<int> other;
};

std::string result_json(const SolveResult& result, const SolutionOutput& output) {
  const std::vector<double> x = output.points(answers_of(result), 11);
  const std::vector<double> t = output.times();
  return t.empty() ? to_json(result, x, output.derivatives()) : to_json(result, x, t);
}

SolveResult solve_with_progress(const Problem& problem, SolveOptions options) {
  ProgressBar bar;
  options.watch = [&](double spent, double covered) {
    bar.show_share(covered > 0 ? covered : spent,
                   covered > 0 ? fmt::format("{:.0f}% of the domain, {:.0f}% of the work allowed",
                                             100 * covered, 100 * spent)
                               : fmt::format("{:.0f}% of the work allowed", 100 * spent));
  };
  return solve_unscored(problem, options);
}

void take_other(SolveResult& result, int number) {
  if (number > std::ssize(result.others))
    throw InputError(fmt::format("--other {} asks for too much: {} found", number,
                                 counted(result.others.size(), "other solution")),
                     "List them with --solutions.");
  result.take(std::move(result.others[number - 1]));
  result.others.clear();
}

Domain widest_domain(const Problem& problem) {
  Domain domain{{problem.widest_axis()}};
  if (problem.time) domain.axes.push_back(*problem.time);
  return domain;
}

Exit solve_one(const Problem& problem, SolveOptions options, SolutionOutput& output,
               const Delivery& delivery) {
  SolutionOutput::Parameters parameters = problem.free;
  parameters.insert(parameters.end(), problem.parameters.begin(), problem.parameters.end());
  output.read_points(widest_domain(problem), parameters);
  if (!delivery.latex.empty() && problem.free.empty() && problem.outputs.empty() &&
      problem.eigenvalue.empty())
    throw InputError("--latex writes a problem's numbers, and this has none",
                     "Name some under 'outputs'.");
  if (!delivery.axes.empty())
    throw InputError("--axes is for the plot of a table", "Give --set several values.");
  options.times = output.times(SolutionOutput::csv_times);
  options.lists_solutions |= delivery.other.has_value();
  SolveResult result = solve_with_progress(problem, options);
  if (delivery.other) take_other(result, *delivery.other);
  score(problem, result);
  // Points such as R/2 are known only now. One past a free end is shown without a value.
  for (std::size_t k = 0; k < std::min(problem.free.size(), result.numbers.size()); ++k)
    parameters[k].second = result.numbers[k].value;
  if (!problem.free.empty()) output.read_points(widest_domain(problem), parameters);
  const auto numbers = [&] {
    return to_latex(result.modes.empty() ? number_table(result.numbers) : mode_table(result.modes));
  };
  output.deliver(
      answers_of(result), problem.system->statement->data,
      result.verdict.solved ? problem.name : problem.name + " (NOT SOLVED)",
      {{delivery.save, [&] { return encode_saved_solution(problem, result); }},
       {delivery.latex, numbers}},
      delivery.as_json ? result_json(result, output) + '\n' : result_text(problem, result, output));
  return result.verdict.solved && (result.discrepancy.empty() || result.verdict.other_solutions > 0)
             ? Exit::success
             : Exit::no;
}

// The values at the points of --at are further numbers.
void add_point_values(SolveResult& result, std::span<const double> x, int derivatives) {
  const Solution& solution = result.solution;
  for (int u = 0; u < std::ssize(solution.unknowns()) && result.verdict.solved; ++u) {
    for (int order = 0; order <= derivatives; ++order) {
      const std::vector<double> values = values_within(solution, u, x, order);
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double error = result.errors.at(u, order, x[i]);
        result.numbers.push_back(
            {fmt::format("{}{}({})", solution.unknowns()[u], std::string(order, '\''), x[i]),
             std::abs(values[i]) < error ? 0 : values[i], error});
      }
    }
  }
}

Exit solve_table(const Problem& problem, const TypedSettings& settings, SolveOptions options,
                 SolutionOutput& output, const Delivery& delivery) {
  if (!delivery.save.empty() || delivery.other)
    throw InputError("--save and --other are for one solve, and this is a table",
                     "Give each parameter one value.");
  output.read_points({{{problem.variable, -HUGE_VAL, HUGE_VAL}}}, {});
  if (output.asks_for_points() && (output.named_points().empty() || options.modes > 1))
    throw InputError("a table has columns for the points of --at, and only of one solution",
                     "Name the values under 'outputs'.");
  std::vector<ParameterList> lists;
  for (const auto& [name, items] : settings.lists) {
    lists.push_back({name, {}});
    for (const std::string& item : items)
      lists.back().values.push_back(
          typed_number(item, fmt::format("--set {}={}", name, item), problem.parameters));
  }
  ParameterTable table = [&] {
    ProgressBar bar;
    options.watch = [&](double done, double) {
      bar.show_share(done, fmt::format("{:.0f}% of the rows", 100 * done));
    };
    return tabulate(problem, lists, options);
  }();
  for (ParameterTable::Row& row : table.rows)
    add_point_values(row.result, output.named_points(), output.derivatives());
  deliver_files(
      {{output.csv(), [&] { return to_csv(parameter_table(table)); }},
       {delivery.latex, [&] { return to_latex(parameter_table(table)); }},
       {output.plot(),
        [&] { return to_svg(plot_of(parameter_table(table), delivery.axes, problem.name)); }}},
      delivery.as_json ? to_json(table) + '\n' : table_text(problem, table));
  return table.solved() ? Exit::success : Exit::no;
}

}  // namespace

Exit solve_command(Arguments& arguments) {
  std::string name;
  std::vector<std::string> assignments;
  SolveOptions options;
  std::string activation;
  Delivery delivery;

  arguments.text("PROBLEM", name, "", "A problem file, or a name from 'emden list'");
  arguments.text("--solver", options.solver, "S",
                 "auto, chebyshev, a chain of stages such as pso+slsqp, or any label of a study");
  arguments.positive("--tolerance", options.tolerance,
                     "The largest error allowed, over the unknown's largest magnitude");
  arguments.texts("--set", assignments, "NAME=VALUE",
                  "Change a parameter. Several values, as in M=0,0.5,1, make a table");
  arguments.integer("--modes", options.modes, 1, max_modes,
                    "For an eigenproblem: how many of the lowest");
  arguments.integer("--seed", options.seed, 0, INT64_MAX, "Fixes all chance");
  arguments.integer("--neurons", options.neurons, 1, max_neurons,
                    "Answer with one network of this width, in the papers' form");
  arguments.text("--activation", activation, "NAME", "For a chain of stages: the activation");
  arguments.integer("--points", options.points, 1, max_points,
                    "For a chain of stages: the points of the grid");
  arguments.budget(options.budget, "The most evaluations, or none");
  arguments.positive("--effort", options.effort,
                     "Multiplies the classical solver's limits on work and memory");
  arguments.flag("--solutions", options.lists_solutions,
                 "Look hard for other solutions, and list them");
  arguments.integer("--other", delivery.other, 1, 1000,
                    "Answer with this one of those other solutions");
  SolutionOutput output(arguments);
  arguments.text("--axes", delivery.axes, "X,Y",
                 "For a table's plot: draw one column over another");
  arguments.text("--latex", delivery.latex, "FILE", "Write the numbers as a LaTeX table");
  arguments.text("--save", delivery.save, "FILE", "Save the solution for 'emden evaluate'");
  arguments.flag("--json", delivery.as_json, "Print one JSON object");

  arguments.parse();
  if (!activation.empty()) options.activation = activation;

  const TypedSettings settings(assignments);
  const Problem problem = load_problem(name, settings.values);
  output.check_files(problem_label(name, {}).name.text,
                     {delivery.save, delivery.latex, delivery.as_json ? "-" : ""});
  return settings.lists.empty() ? solve_one(problem, options, output, delivery)
                                : solve_table(problem, settings, options, output, delivery);
}

}  // namespace emden
