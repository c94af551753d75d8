#include "reports/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/workers.hpp"

namespace emden {
namespace {

// Two honest studies can differ severalfold in every cell at once, since all cells come from the
// same runs. Ten is halfway, in decades, to a method that is a hundred times off.
constexpr double allowed_factor = 10;
}  // namespace

Audit::Audit(const Results& stored_results, const StoredPaper& stored, int paper_number)
    : results(stored_results),
      number(paper_number),
      paper(read_stored_paper(stored, results.study)),
      runner(results.study),
      trials(stored.methods.size()) {
  work_through(
      std::ssize(trials), 0,
      [&](std::int64_t i, const std::atomic<bool>&) {
        Trial& trial = trials[i];
        trial.method = stored.methods[i];
        trial.experiments = experiments(trial.method.solver);
        trial.cells = judge_cells(paper, trial.experiments);
      },
      [](std::int64_t) {});
}

std::vector<Experiment> Audit::experiments(const std::string& solver) const {
  const Study& study = results.study;
  std::vector<Experiment> found;
  for (std::size_t problem = 0; problem < paper.problems.size(); ++problem) {
    const auto same = std::ranges::find_if(study.series, [&](const Series& one) {
      return study.solvers[one.solver].label == solver &&
             study.problems[one.problem].label == paper.problems[problem].label;
    });
    if (same == study.series.end()) continue;
    const std::size_t series = same - study.series.begin();
    for (const int unknown : scored_unknowns(study, runner, series))
      found.emplace_back(results, runner, series, unknown, paper.table_points(problem, unknown));
  }
  return found;
}

std::string Audit::stem() const { return fmt::format("paper-{}", number); }

bool TableTest::passed() const {
  if (tally[Agreement::no_runs] > 0) return false;
  // Indices have few cells, and their squares scatter over many more decades.
  const int parts = problem ? 2 : 4;
  return parts * tally[Agreement::agrees] >= tally.judged() ||
         tally.typical_factor() <= allowed_factor;
}

std::vector<TableTest> table_tests(const Trial& trial) {
  const auto part_of = [](const JudgedCell& cell) {
    return std::pair{cell.published->table,
                     cell.is_error() ? std::optional(cell.published->problem) : std::nullopt};
  };
  std::vector<TableTest> tests;
  std::set<std::pair<std::string, std::optional<std::size_t>>> seen;
  for (const JudgedCell& first : trial.cells) {
    const auto part = part_of(first);
    if (first.is_cost() || first.agreement == Agreement::misprinted ||
        first.agreement == Agreement::not_judged || !seen.insert(part).second)
      continue;
    tests.push_back({part.first, part.second, Tally(trial.cells, [&](const JudgedCell& cell) {
                       return !cell.is_cost() && part_of(cell) == part;
                     })});
  }
  return tests;
}

bool is_reproduced(const Trial& trial) {
  const Tally all(trial.cells, std::not_fn(&JudgedCell::is_cost));
  return std::ranges::all_of(table_tests(trial), &TableTest::passed) &&
         2 * all[Agreement::agrees] >= all.judged();
}

std::string test_in_words() {
  return fmt::format(
      "The test needs half of a paper's errors and indices to agree, and each row to pass. A row "
      "misses if its typical cell is "
      "more than {} times from ours, and fewer than half of its cells agree (a quarter, for "
      "indices).",
      allowed_factor);
}

}  // namespace emden
