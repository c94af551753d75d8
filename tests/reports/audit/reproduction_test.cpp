#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "reports/audit/cells.hpp"
#include "reports/audit/printed_weights.hpp"
#include "reports/audit/reproduction.hpp"
#include "tests/support/support.hpp"

namespace emden {
namespace {

using testing::HasSubstr;

TEST(PrintedWeights, GiveTheFiguresComputedElsewhere) {
  const std::vector<PrintedNetwork> networks = evaluate_printed_networks();
  ASSERT_EQ(networks.size(), 3);
  // Each tolerance is half a unit of the last digit.
  EXPECT_NEAR(networks[0].largest_error, 7.9956e-5, 0.5e-9);
  EXPECT_NEAR(networks[0].loss, 5.7482e-8, 0.5e-12);
  EXPECT_NEAR(networks[1].largest_error, 6.8297e-4, 0.5e-8);
  EXPECT_NEAR(networks[1].loss, 2.3895e-6, 0.5e-10);
  EXPECT_NEAR(networks[2].largest_error, 4.0124, 0.5e-4);
  EXPECT_NEAR(networks[2].loss, 2.0474e-1, 0.5e-5);
  EXPECT_NEAR(networks[2].last_value, -2.0124, 0.5e-4);

  PrintedNetwork off = networks[0];
  EXPECT_TRUE(off.as_expected());
  off.loss *= 1.001;
  EXPECT_FALSE(off.as_expected());
}

// The second seed stands for another processor, whose bits differ.
class BothPapers : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Seeds, BothPapers, testing::Values("2021", "1"));

TEST_P(BothPapers, LargestMedianErrorsAreAtMostThreeTimesThePublished) {
  const ScratchDirectory scratch;
  const ProcessResult result =
      run_emden({"reproduce", "--papers-only", "--seed", GetParam(), "--out", scratch / "out"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;

  const Results results = read_results({scratch / "out"});
  const std::array<std::array<double, 3>, 2> published = {
      {{7.48e-2, 4.50e-2, 4.32e-2}, {5.4054e-4, 4.1286e-4, 6.8608e-4}}};
  for (const Paper& paper : papers()) {
    const std::vector<Experiment> ours = experiments(results, paper);
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_EQ(ours[i].runs().size(), 30);
      EXPECT_EQ(ours[i].published_largest_median(), published.at(paper.number - 1).at(i));
      EXPECT_LE(ours[i].largest_median(), 3 * published.at(paper.number - 1).at(i))
          << ours[i].problem;
    }
  }
}

TEST(Reproduce, WritesAWholeReportThatTheRecordsGiveAgain) {
  const ScratchDirectory scratch;
  const ProcessResult first = run_emden({"reproduce", "--runs", "1", "--out", scratch / "out"});
  ASSERT_LE(first.status, 1) << first.err;
  const std::string report = scratch.read("out/report.md");
  for (const char* part : {"**Few runs.**", "Table 3: complexity", "Table 4: global indices",
                           "With [-20, 20], the test", "| chebyshev | emden |", "## Errata",
                           "figures/paper-2-runs-EVAF.svg"}) {
    EXPECT_THAT(report, HasSubstr(part));
  }
  const ProcessResult again = run_emden({"report", scratch / "out", "--out", scratch / "again"});
  EXPECT_EQ(again.status, first.status);
  for (const std::string file : {"report.md", "tables/cells.csv", "figures/paper-1-errors.svg"}) {
    EXPECT_TRUE(scratch.read("again/" + file) == scratch.read("out/" + file)) << file;
  }
  EXPECT_EQ(run_emden({"report", scratch / "out", "--budget", "100"}).status, 2);
}

// Thirty runs a problem whose errors at each point spread evenly about `factor` times the
// published median: from a third of it to three times.
Results runs_about_the_published_medians(double factor) {
  Results results;
  for (const Paper& paper : papers()) {
    results.study.solvers.emplace_back().label = paper.method;
    for (const std::string& name : paper.problems) {
      results.study.series.push_back(
          {results.study.problems.size(), results.study.solvers.size() - 1, 30});
      StudyProblem& problem = results.study.problems.emplace_back();
      problem.label = name;
      problem.reference.table = {{"y", {}, {}}};
      const std::vector<PublishedRow> rows = published_rows(paper.error_file, name);
      std::vector<RunRecord>& runs = results.runs.emplace_back(30);
      for (int point = 0; point <= 20; ++point) {
        problem.reference.table[0].values.push_back(point);
        const double median = rows[point * (rows.size() - 1) / 20].value("median");
        for (int run = 0; run < 30; ++run)
          runs[run].errors.push_back(-factor * median * std::pow(3, (run - 14.5) / 14.5));
      }
    }
  }
  return results;
}

std::vector<JudgedCell> all_cells(const Results& results) {
  std::vector<JudgedCell> cells;
  for (const Paper& paper : papers()) {
    std::ranges::copy(judge_cells(paper, experiments(results, paper)), std::back_inserter(cells));
  }
  return cells;
}

TEST(Cells, MediansAgreeOnlyIfTheRunsAreAlike) {
  for (const auto& [factor, expected] :
       {std::pair{1.0, Agreement::agrees}, {0.3, Agreement::better}, {3.3, Agreement::worse}}) {
    int medians = 0;
    for (const JudgedCell& cell : all_cells(runs_about_the_published_medians(factor))) {
      if (cell.column != "Median") continue;
      ++medians;
      EXPECT_EQ(cell.agreement, expected) << cell.problem << " at " << cell.x;
    }
    EXPECT_EQ(medians, 3 * 11 + 3 * 21);
  }
}

TEST(Cells, MisprintsAreThoseOfTheErrataWhateverTheRuns) {
  const std::vector<JudgedCell> cells = all_cells({});
  const auto misprinted = [&](int paper, int first_table, int last_table) {
    return std::ranges::count_if(cells, [&](const JudgedCell& cell) {
      return cell.agreement == Agreement::misprinted && cell.paper == paper &&
             cell.table >= first_table && cell.table <= last_table;
    });
  };
  EXPECT_EQ(cells.size(), 33 * 4 + 18 + 63 * 5 + 18);
  EXPECT_EQ(misprinted(1, 2, 2), 13);
  EXPECT_EQ(misprinted(1, 3, 3), 12);
  EXPECT_EQ(misprinted(2, 1, 3), 34);
  EXPECT_EQ(misprinted(2, 4, 4), 9);
  EXPECT_EQ(std::ranges::count(cells, Agreement::agrees, &JudgedCell::agreement), 0);
}

TEST(Verdict, MissesAboveThreeTimesOrWithoutRuns) {
  const ScratchDirectory scratch;
  Page page(scratch.path());
  EXPECT_TRUE(add_reproduction(page, runs_about_the_published_medians(2.9)).passed);
  EXPECT_FALSE(add_reproduction(page, runs_about_the_published_medians(3.1)).passed);
  Results unfinished = runs_about_the_published_medians(1);
  unfinished.runs[4].clear();
  const ReproductionFindings findings = add_reproduction(page, unfinished);
  EXPECT_FALSE(findings.passed);
  EXPECT_THAT(findings.summary, HasSubstr("On 5 of 6 problems"));
}

TEST(Indices, FollowTheirDefinitions) {
  // By hand: the approximation is (0, 3, 1), and the exact values have variance 2/3.
  const std::array<double, 3> exact = {1, 2, 3};
  const std::array<double, 3> errors = {1, -1, 2};
  const Fit fit{0.5, exact, errors};
  EXPECT_DOUBLE_EQ(find_index("Fitness").of(fit), 0.5);
  EXPECT_DOUBLE_EQ(find_index("MAD").of(fit), 4.0 / 3);
  EXPECT_DOUBLE_EQ(find_index("MSE").of(fit), 2);
  EXPECT_DOUBLE_EQ(find_index("ENSE").of(fit), 3);
  EXPECT_DOUBLE_EQ(find_index("TIC").of(fit), std::sqrt(6) / (std::sqrt(14) + std::sqrt(10)));
  EXPECT_DOUBLE_EQ(find_index("EVAF").of(fit), 100 * (14.0 / 9) / (2.0 / 3));
}

}  // namespace
}  // namespace emden
