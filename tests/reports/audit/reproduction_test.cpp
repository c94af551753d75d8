#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "reports/audit/printed_weights.hpp"
#include "reports/audit/reproduction.hpp"
#include "suite/papers/paper_study.hpp"
#include "suite/run/execute.hpp"
#include "tests/support/support.hpp"

namespace emden {
namespace {

using testing::HasSubstr;

Results reproduced(const ReproductionPlan& plan) {
  const ScratchDirectory scratch;
  run_study(make_reproduction(plan), scratch.path(), {});
  return read_results({scratch.path()});
}

bool passes(const Results& results) {
  Page unwritten("");
  ReportOutcome outcome;
  add_reproduction(unwritten, results, outcome);
  return outcome.passed;
}

// The tests of a method whose errors are `factor` times ours.
std::vector<TableTest> tests_of_scaled_errors(const Audit& audit, double factor) {
  Paper paper = audit.paper;
  std::erase_if(paper.cells, [](const PublishedCell& cell) { return !cell.x; });
  for (PublishedCell& cell : paper.cells) cell.number.value /= factor;
  return table_tests({{}, {}, judge_cells(paper, audit.adopted().experiments)});
}

// The second seed stands for another processor, whose bits differ.
class BothPapers : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seeds, BothPapers, testing::Values(2021, 1));

TEST_P(BothPapers, AreReproducedButNotByAMethodAHundredTimesBetterOrWorse) {
  // EMDEN_SEED lets ci/nightly try further seeds.
  const char* other = std::getenv("EMDEN_SEED");  // NOLINT(concurrency-mt-unsafe)
  Results results =
      reproduced({.seed = other != nullptr ? std::stoi(other) : GetParam(), .papers_only = true});
  EXPECT_TRUE(passes(results));
  for (const StoredPaper& stored : results.study.papers) {
    const Audit audit(results, stored, 1);
    EXPECT_GT(audit.adopted().errors().share_agreeing(), 0.6) << stored.name;
    for (const double factor : {0.01, 100.0}) {
      const std::vector<TableTest> tests = tests_of_scaled_errors(audit, factor);
      ASSERT_EQ(tests.size(), 3);
      EXPECT_FALSE(std::ranges::all_of(tests, &TableTest::passed))
          << stored.name << " at " << factor;
    }
  }

  // Like the network that the paper prints for it, some runs end near y(1) = -2.
  ASSERT_EQ(results.runs.back().front().problem, "pantograph-3");
  EXPECT_THAT(results.runs.back(), testing::Contains(testing::Truly([](const RunRecord& run) {
                return std::abs(run.errors.back() - 4) < 0.2;
              })));

  results.runs[4].clear();
  EXPECT_FALSE(passes(results));
}

TEST(PrintedWeights, GiveTheFiguresComputedElsewhere) {
  Results results;
  results.study = make_reproduction({.papers = {"pantograph-lane-emden"}, .papers_only = true});
  results.runs.resize(results.study.series.size());
  const Audit audit(results, results.study.papers[0], 1);
  const std::vector<EvaluatedNetwork> networks = evaluate_printed_networks(audit);
  ASSERT_EQ(networks.size(), 3);
  // Each tolerance is half a unit of the last digit.
  EXPECT_NEAR(networks[0].largest_error, 7.9956e-5, 0.5e-9);
  EXPECT_NEAR(networks[0].loss, 5.7482e-8, 0.5e-12);
  EXPECT_NEAR(networks[1].largest_error, 6.8297e-4, 0.5e-8);
  EXPECT_NEAR(networks[1].loss, 2.3895e-6, 0.5e-10);
  EXPECT_NEAR(networks[2].largest_error, 4.0124, 0.5e-4);
  EXPECT_NEAR(networks[2].loss, 2.0474e-1, 0.5e-5);
  EXPECT_TRUE(networks[1].is_solution());
  EXPECT_FALSE(networks[2].is_solution());

  EvaluatedNetwork off = networks[0];
  EXPECT_TRUE(off.as_expected());
  off.loss *= 1.001;
  EXPECT_FALSE(off.as_expected());
}

TEST(Reproduce, WritesAWholeReportThatTheRecordsGiveAgain) {
  const ScratchDirectory scratch;
  const ProcessResult first = run_emden({"reproduce", "--runs", "1", "--out", scratch / "out"});
  ASSERT_LE(first.status, 1) << first.err;
  const std::string report = scratch.read("out/report.md");
  for (const char* part :
       {"**Few runs.**", "### Table 3\n", "were inferred", "**Stand-ins**", "| range = 1 |",
        "| chebyshev |", "### Errata", "figures/paper-2-runs-EVAF.svg"})
    EXPECT_THAT(report, HasSubstr(part));
  const ProcessResult again = run_emden({"report", scratch / "out", "--out", scratch / "again"});
  EXPECT_EQ(again.status, first.status);
  for (const std::string file : {"report.md", "tables/cells.csv", "figures/paper-1-errors.svg"})
    EXPECT_TRUE(scratch.read("again/" + file) == scratch.read("out/" + file)) << file;
  EXPECT_EQ(run_emden({"report", scratch / "out", "--budget", "100"}).status, 2);
}

// The fixture was written by the first release, and must never be written again. Its 'asa' was
// SLSQP.
TEST(Reproduce, OpensAReproductionOfFormatOne) {
  const ScratchDirectory scratch;
  const std::string old = scratch / "old";
  std::filesystem::copy(EMDEN_SOURCE_DIR "/tests/fixtures/reproduction-1", old,
                        std::filesystem::copy_options::recursive);
  ASSERT_LE(run_emden({"report", old}).status, 1);
  EXPECT_THAT(
      scratch.read("old/report.md"),
      testing::AllOf(HasSubstr("run as ga+asa."), HasSubstr("run as pso+sqp."),
                     HasSubstr("An earlier release"), testing::Not(HasSubstr("were inferred"))));
  const ProcessResult verified = run_emden({"verify", old});
  EXPECT_EQ(verified.status, 0) << verified.out;
  EXPECT_THAT(verified.out, HasSubstr("give their stored loss and errors: 6."));
  EXPECT_THAT(run_emden({"run", old, "--out", old}).err, HasSubstr("0 computed, 6 already stored"));
}

// This fixture, too, must never be written again.
TEST(Reproduce, OpensAReproductionOfFormatTwo) {
  const ScratchDirectory scratch;
  const std::string old = scratch / "old";
  std::filesystem::copy(EMDEN_SOURCE_DIR "/tests/fixtures/reproduction-2", old,
                        std::filesystem::copy_options::recursive);
  const ProcessResult reported = run_emden({"report", old});
  ASSERT_LE(reported.status, 1);
  EXPECT_EQ(reported.err, "");
  EXPECT_THAT(scratch.read("old/report.md"),
              testing::AllOf(HasSubstr("were inferred"), HasSubstr("| STD at 0.5 |")));
  EXPECT_THAT(run_emden({"verify", old}).out, HasSubstr("give their stored loss and errors: 2."));
}

}  // namespace
}  // namespace emden
