#include <filesystem>

#include "app/api/reproduce.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/report_output.hpp"
#include "suite/study/plan.hpp"

namespace emden {

Exit reproduce_command(Arguments& arguments) {
  ReproductionPlan plan;
  std::string out;
  int threads = 0;
  arguments.texts("PAPER", plan.papers, "",
                  "Built-in papers or paper files; by default, all that are built in");
  arguments.optional("PAPER");
  arguments.text("--out", out, "DIR",
                 "Where to store the runs and the report; by default, under results/");
  arguments.integer(
      "--runs", plan.runs, 1, max_runs,
      "Runs on each problem; by default the paper's, and three times that for --infer");
  arguments.integer("--seed", plan.seed, 0, max_seed, "The study's seed");
  arguments.flag("--papers-only", plan.papers_only,
                 "Leave out the other candidate settings and emden's own solvers");
  arguments.flag("--infer", plan.infer,
                 "Search the candidate settings, and write the best into the paper's file");
  arguments.threads(threads);
  arguments.parse();
  if (out.empty()) {
    out = plan.infer ? "results/inference" : "results/reproduction";
    for (const std::filesystem::path paper : plan.papers) out += "-" + paper.stem().string();
  }
  const ReportOutcome outcome = [&] {
    ProgressBar progress;
    return reproduce(plan, out, progress.run_options(threads));
  }();
  return print_outcome(outcome);
}

}  // namespace emden
