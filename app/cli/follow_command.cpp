#include <fmt/format.h>

#include "app/cli/command.hpp"
#include "app/cli/number_tables.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/result_text.hpp"
#include "app/cli/table_plot.hpp"
#include "app/cli/typed_values.hpp"
#include "problems/files/registry.hpp"
#include "reports/render/latex.hpp"
#include "suite/solve/solve_json.hpp"

namespace emden {

Exit follow_command(Arguments& arguments) {
  const std::string form = "NAME=FROM:TO";
  std::string name;
  std::string vary;
  std::vector<std::string> assignments;
  FollowOptions options;
  std::string csv;
  std::string latex;
  std::string plot;
  std::string axes;
  bool as_json = false;

  arguments.text("PROBLEM", name, "", "A problem file, or a name from 'emden list'");
  arguments.text("--vary", vary, form,
                 "The parameter, its first value, and the other end of its interval");
  arguments.require("--vary");
  arguments.integer("--folds", options.folds, 1, 1000, "End at the last of so many folds");
  arguments.texts("--set", assignments, "NAME=VALUE", "Change another parameter");
  arguments.positive("--tolerance", options.tolerance,
                     "The largest relative error of each solution and fold");
  arguments.positive("--effort", options.effort, "Multiplies the limits on work and memory");
  arguments.text("--csv", csv, "FILE", "Write every point as CSV; - is standard output");
  arguments.text("--latex", latex, "FILE", "Write every point as a LaTeX table");
  arguments.text("--plot", plot, "FILE", "Draw the branch as SVG");
  arguments.text("--axes", axes, "X,Y", "Draw one number over another");
  arguments.flag("--json", as_json, "Print one JSON object");
  arguments.parse();

  const TypedSettings settings(assignments);
  if (!settings.lists.empty())
    throw InputError("with 'follow', --set takes one value", "Follow one branch at a time.");
  const auto [parameter, interval] = split_assignment("--vary", vary, form);
  const std::size_t colon = interval.find(':');
  if (colon == std::string::npos || colon != interval.rfind(':'))
    throw InputError(fmt::format("--vary {} needs two ends, with a colon between them", vary),
                     fmt::format("Write --vary {}. emden chooses the steps.", form));
  const Problem problem = load_problem(name, settings.values);
  options.parameter = parameter;
  options.from = typed_number(interval.substr(0, colon), "--vary " + vary, problem.parameters);
  options.to = typed_number(interval.substr(colon + 1), "--vary " + vary, problem.parameters);
  require_distinct_files(problem_label(name, {}).name.text, {csv, latex, plot, as_json ? "-" : ""});
  require_svg(plot);

  const FollowResult branch = [&] {
    ProgressBar bar;
    options.watch = [&](double spent, double) {
      bar.show_share(spent, fmt::format("{:.0f}% of the work allowed", 100 * spent));
    };
    return follow(problem, options);
  }();
  deliver_files({{csv, [&] { return to_csv(branch_table(branch, false)); }},
                 {latex, [&] { return to_latex(branch_table(branch, false)); }},
                 {plot,
                  [&] {
                    return to_svg(plot_of(
                        branch_table(branch, false), axes,
                        branch.verdict.solved ? problem.name : problem.name + " (NOT SOLVED)"));
                  }}},
                as_json ? to_json(branch) + '\n'
                        : branch_text(problem, branch, std::abs(options.to - options.from)));
  return branch.verdict.solved ? Exit::success : Exit::no;
}

}  // namespace emden
