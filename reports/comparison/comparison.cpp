#include "reports/comparison/comparison.hpp"

#include <map>

#include "reports/comparison/exports.hpp"
#include "reports/comparison/problem_sections.hpp"
#include "reports/comparison/profiles.hpp"
#include "reports/comparison/summary.hpp"
#include "reports/render/numbers.hpp"

namespace emden {
namespace {

constexpr std::size_t max_failures_listed = 20;

void add_success_rates(Page& page, const ComparisonData& comparison, const Ranking& ranking) {
  constexpr std::array targets = {1e-1, 1e-2, 1e-3, 1e-4, 1e-6, 1e-8};
  page.heading(2, "Success at other targets");
  page.say("The share of runs that returned a relative error of at most:");
  Table table{{"Solver"}};
  for (const double target : targets) table.header.push_back(scientific(target, 1).text);
  table.header.emplace_back("Budget");
  for (const Standing& standing : ranking.standings) {
    Row& row = table.rows.emplace_back(Row{comparison.solver_label(standing.solver)});
    for (const double target : targets) row.push_back(percent(standing.success_rate(target)));
    const auto budget = comparison.results.study.solvers[standing.solver].budget;
    row.push_back(budget ? fixed(static_cast<double>(*budget)) : "its own limits");
  }
  page.table(table);
  page.export_table("success-rates", table);
}

void add_profiles(Page& page, const ComparisonData& comparison, const Ranking& ranking) {
  const auto add = [&](const std::string& name, const std::string& caption, const Profile& profile,
                       const std::string& x_label, const std::string& y_label) {
    page.say("{}", caption);
    page.figure(name, name, profile_figure(comparison, ranking, profile, x_label, y_label));
    Table table{{x_label}};
    for (const Standing& standing : ranking.standings)
      table.header.push_back(comparison.solver_label(standing.solver));
    for (std::size_t i = 0; i < profile.x.size(); ++i) {
      Row& row = table.rows.emplace_back(Row{profile.x[i]});
      for (const std::vector<double>& shares : profile.shares) row.emplace_back(shares[i]);
    }
    page.export_file("tables/" + name + ".csv", to_csv(table));
  };
  const std::string target = scientific(comparison.target, 2).text;
  page.heading(2, "Run-time distributions and profiles");
  page.say("Higher is better. These count a run's first hit, whatever it returned later.{}",
           ranking.standings.size() > max_solvers_drawn
               ? fmt::format(" Figures show only the best {} solvers.", max_solvers_drawn)
               : "");
  add("runtime-distribution",
      "**Run-time distribution (ECDF):** the share of 36 targets, from 1e-1 to 1e-8, that runs "
      "have reached.",
      runtime_distribution(ranking), "evaluations", "share of targets reached");
  add("data-profile",
      fmt::format("**Data profile:** the share of runs that have reached {}. A problem's own "
                  "network has n weights.",
                  target),
      data_profile(comparison, ranking), "evaluations / (n + 1)", "share of runs");
  add("performance-profile",
      fmt::format("**Performance profile:** the share of runs that reach {} within a factor of the "
                  "quickest solver with the same seed.",
                  target),
      performance_profile(comparison, ranking), "evaluations / those of the quickest",
      "share of runs");
}

void add_failures(Page& page, const ComparisonData& comparison) {
  std::map<std::pair<std::size_t, std::string>, double> counts;
  for (const std::vector<RunSet>& rivals : comparison.run_sets) {
    for (const RunSet& run_set : rivals) {
      for (const ComparedRun& trial : run_set.trials) {
        if (trial.record->failed()) ++counts[{run_set.solver, trial.record->failure}];
      }
    }
  }
  if (counts.empty()) return;
  page.heading(2, "Failed runs");
  page.say(
      "They count in every statistic, with an infinite error. [tables/runs.csv](tables/runs.csv) "
      "has each one's message.");
  Table table{{"Solver", "Runs", "Message"}};
  for (const auto& [key, count] : counts) {
    if (table.rows.size() < max_failures_listed)
      table.rows.push_back({comparison.solver_label(key.first), fixed(count), key.second});
  }
  page.table(table);
}

void add_methods(Page& page) {
  page.heading(2, "Methods");
  page.list({
      "**Errors** are true errors, computed after a run and off its clock. A run returns the point "
      "of least loss, which need not be the one of least error. "
      "A failed run has an infinite error. Quartiles are MATLAB's, SIR is (Q3 - Q1)/2, and STD "
      "divides by n - 1.",
      "**Returned** is the share of runs whose answer is within the target. **Ever hit** also "
      "counts those that were within it at some checkpoint. "
      "Their intervals are Clopper and Pearson's.",
      "**ERT**, the expected running time, is what all runs spent until their first hit, or in all "
      "if they had none, divided by the number of hits. "
      "A hit is seen at the next checkpoint, so ERT is an upper bound. Its interval comes from "
      "1,000 seeded bootstrap resamples, and is rough with under 10 hits.",
      "**Low loss but wrong** counts runs with a loss of at most (target × the solution's largest "
      "magnitude)², yet an error of more than 10 times the target.",
      "**Pairwise tests** are two-sided. Run k of every solver has the same seed, so they are "
      "Wilcoxon's signed-rank test on the logarithms of the errors, "
      "or Mann and Whitney's test if the two solvers do not have the same runs. Holm's correction "
      "covers all pairs on one problem. "
      "The effect size is Vargha and Delaney's A12: 0.56 is small, 0.64 medium and 0.71 large.",
      "**Convergence** figures show the median, over the runs, of the error of the best point so "
      "far, and shade the quartiles.",
      "**Exports:** [tables/](tables/) has the tables as CSV and LaTeX, among them every "
      "[run](tables/runs.csv) and the papers' [errors at each point](tables/errors-by-point.csv). "
      "[iohprofiler/](iohprofiler/) is for IOHanalyzer and IOHinspector.",
  });
}

}  // namespace

std::string add_comparison(Page& page, const ComparisonData& comparison) {
  const Ranking ranking(comparison);
  std::string summary = add_ranking(page, comparison, ranking);
  if (!ranking.standings.empty()) {
    add_significance(page, comparison, ranking);
    add_success_rates(page, comparison, ranking);
    add_profiles(page, comparison, ranking);
  }
  add_problem_sections(page, comparison, ranking);
  add_failures(page, comparison);
  add_methods(page);
  export_runs(page, comparison);
  export_iohprofiler(page, comparison);
  return summary;
}

}  // namespace emden
