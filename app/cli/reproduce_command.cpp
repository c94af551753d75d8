#include "app/cli/progress.hpp"
#include "app/cli/report_output.hpp"
#include "reports/audit/papers.hpp"
#include "suite/study/plan.hpp"

namespace emden {
namespace {

Study reproduction_study(int runs, std::int64_t seed, bool papers_only) {
  Study study;
  study.name = "reproduction";
  study.title = "Reproduction of two papers on neural solvers for singular equations";
  study.kind = "reproduction";
  study.seed = seed;
  const auto add = [&](const std::vector<Label>& own_solvers, const std::vector<Sweep>& sweeps) {
    for (const Paper& paper : papers()) {
      StudyPlan plan;
      plan.problems.assign(paper.problems.begin(), paper.problems.end());
      plan.solvers = own_solvers.empty() ? std::vector<Label>{paper.method} : own_solvers;
      plan.sweeps = sweeps;
      plan.runs = runs;
      plan.seed = seed;
      plan.budget.reset();
      merge_into(study, make_study(plan));
    }
  };
  add({}, {});
  if (papers_only) return study;
  add({}, {{"range", {"5", "20"}}});
  add({"auto", "chebyshev"}, {});
  return study;
}

}  // namespace

Exit reproduce_command(Arguments& arguments) {
  std::string out = "results/reproduction";
  int runs = published_runs;
  std::int64_t seed = 2021;
  int threads = 0;
  bool papers_only = false;
  arguments.text("--out", out, "DIR", "Where to store the runs and the report");
  arguments.integer("--runs", runs, 1, max_runs, "Runs of each experiment");
  arguments.integer("--seed", seed, 0, max_seed, "The study's seed");
  arguments.flag("--papers-only", papers_only,
                 "Leave out the other search ranges and emden's own solvers");
  arguments.threads(threads);
  arguments.parse();
  check_report_directory(out);
  {
    ProgressBar progress;
    run_study(reproduction_study(runs, seed, papers_only), out, progress.run_options(threads));
  }
  return report_on({out}, out);
}

}  // namespace emden
