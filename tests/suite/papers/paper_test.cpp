#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/seed.hpp"
#include "suite/papers/paper.hpp"
#include "suite/papers/paper_study.hpp"
#include "tests/support/support.hpp"

namespace emden {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* head = "problems: [lane-emden-1]\nruns: 5\n";
constexpr const char* open_method =
    "method:\n  train:\n    stage: lm\n    iterations: {stated: [5, 50]}\nsettings:\n  neurons: "
    "3\n  range: {candidates: [1, 4]}\n";
constexpr const char* tables = "tables:\n  - {name: 1, file: t.csv}\n";

class PaperFile : public testing::Test {
 protected:
  Study study(const std::string& text, const std::string& table = "x,median\n0.5,1e-3\n",
              ReproductionPlan plan = {.papers_only = true}) {
    scratch.write("t.csv", table);
    plan.papers = {scratch.write("p.yaml", text)};
    return make_reproduction(plan);
  }

  std::vector<std::string> misprints(const std::string& table) {
    const Study made = study(std::string(head) + "method: lm\n" + tables, table);
    std::vector<std::string> found;
    for (const PublishedCell& cell : read_stored_paper(made.papers[0], made).cells)
      if (!cell.misprint.empty()) found.push_back(cell.statistic);
    return found;
  }

  ScratchDirectory scratch;
};

std::vector<std::string> labels(const Study& study) {
  std::vector<std::string> found;
  for (const StudySolver& solver : study.solvers) found.push_back(solver.label);
  return found;
}

TEST_F(PaperFile, FindsImpossibleCellsButAllowsForRounding) {
  const std::string header = "x,min,mean,median,std\n";
  EXPECT_THAT(misprints(header + "0,3.0e-3,4e-3,2.0e-3,9e-3\n"), ElementsAre("min"));
  EXPECT_THAT(misprints(header + "0,1e-4,5.0e-3,1.0e-3,3.0e-3\n"), ElementsAre("std"));
  EXPECT_THAT(misprints(header + "0,1e-4,5e-3,1e-3,3e-3\n"), ElementsAre());
  // One bad cell does not condemn those that it contradicts.
  EXPECT_THAT(misprints("x,min,max,mean,median,std\n0,4e-4,0.28,0.10,8.1,0.10\n"),
              ElementsAre("median"));
  EXPECT_THAT(misprints("x,min,max,std\n0,1e-4,0.3,5\n1,0.3,1e-4,-\n"), ElementsAre("std", "min"));
}

TEST_F(PaperFile, NoTrueSampleIsCalledImpossible) {
  Random random(1);
  std::string table = "x,min,max,mean,median,sir,std\n";
  for (int row = 0; row < 300; ++row) {
    // Of two values, where the inequalities are tightest.
    const double low = std::exp(random.uniform(-9, 0));
    const double high = low * std::exp(random.uniform(0, row % 7));
    table += fmt::format("{0},{2:.{1}e},{3:.{1}e},{4:.{1}e},{4:.{1}e},{5:.{1}e},{6:.{1}e}\n",
                         row / 300.0, row % 4, low, high, (low + high) / 2, (high - low) / 2,
                         (high - low) / std::sqrt(2));
  }
  EXPECT_THAT(misprints(table), ElementsAre());
}

TEST_F(PaperFile, ASearchVariesOnlyWhatIsOpenAndHasSeedsOfItsOwn) {
  const std::string text = std::string(head) + open_method + tables;
  const Study search = study(text, "x,median\n0.5,1e-3\n", {.infer = true});
  EXPECT_THAT(labels(search),
              ElementsAre("lm(iterations=5)[neurons=3]", "lm(iterations=5)[neurons=3 range=4]",
                          "lm(iterations=50)[neurons=3]", "lm(iterations=50)[neurons=3 range=4]"));
  EXPECT_NE(search.seed, study(text).seed);
}

TEST_F(PaperFile, AnOptionIsNoCandidateForAStageThatLacksIt) {
  const Study search = study(std::string(head) +
                                 "method:\n  g:\n    stage: {candidates: [pso, ga]}\n    omega: "
                                 "{candidates: [0.5, 0.6]}\n" +
                                 tables,
                             "x,median\n0.5,1e-3\n", {.infer = true});
  ASSERT_THAT(labels(search), ElementsAre("pso(omega=0.5)", "pso(omega=0.6)", "ga"));
  EXPECT_EQ(search.papers[0].methods.back().choice, (MethodChoice{{"g.stage", "ga"}}));
}

TEST_F(PaperFile, AChoiceIsWrittenIntoTheFileAndAllElseIsKept) {
  const std::string before = "\xEF\xBB\xBF# mine\r\nproblems: [lane-emden-1]\r\n";
  const std::string after =
      "runs: 5\r\nmethod: lm  # theirs\r\nsettings:\r\n  range: {candidates: [1, 4, 9]}";
  const auto block = [](const char* range) {
    return inferred_block({{"range", range}}, {1, 15, 3, "0", {}});
  };
  const std::string once = with_inferred(before + after, "p.yaml", block("4"));
  EXPECT_THAT(once, testing::StartsWith(before + after + "\r\n\r\ninferred:"));
  EXPECT_THAT(labels(study(once)), ElementsAre("lm[range=4]"));

  const std::string moved =
      before + once.substr(once.find("inferred:")) + "  # a remark\r\n" + after;
  const std::string twice = with_inferred(moved, "p.yaml", block("9"));
  EXPECT_THAT(twice, AllOf(testing::StartsWith(before + "inferred:"),
                           HasSubstr("  # a remark\r\n" + after)));
  EXPECT_THAT(labels(study(twice)), ElementsAre("lm[range=9]"));
}

TEST_F(PaperFile, AFaultIsNamedWithItsFileAndLine) {
  struct Case {
    std::string text;
    std::string table;
    const char* place;
    const char* cause;
  };
  const std::string plain = std::string("method: lm\n") + tables;
  const std::string sound = "x,median\n0.5,1e-3\n";
  for (const Case& one : std::vector<Case>{
           {"method: ga+asx\n", sound, "p.yaml:3", "Did you mean 'asa'"},
           {"method:\n  g:\n    stage: ga\n    populaton: 5\n", sound, "p.yaml:6",
            "Did you mean 'population'"},
           {"method: lm\nsettings:\n  range: [1, 2]\n", sound, "p.yaml:5", "candidates"},
           {"method: lm\nsettings:\n  range: {candidates: [1, -2]}\n", sound, "p.yaml:5", "-2"},
           {"method: lm\nsettings:\n  range: 3\ninferred:\n  settings: {range: 4}\n", sound,
            "p.yaml:7", "cannot be inferred"},
           {"method: lm\nindices: [MAD, R2]\n", sound, "p.yaml:4", "unknown index"},
           {"method: lm\ntables:\n  - {file: lost.csv}\n", sound, "p.yaml:5", "there is no file"},
           {plain + "misprints:\n  - {x: 0.7, why: odd}\n", sound, "p.yaml:7", "names no cell"},
           {plain, "x,median\n0.5,1e-3\n7,1e-3\n", "t.csv:3", "outside the domain"},
           {plain, "x,median\n0.5,1e-3\n0.50,1e-3\n", "t.csv:3", "repeats"},
           {plain + "  - {name: 1, file: t.csv}\n", sound, "p.yaml:6", "same cells"},
           {"method: lm\ntables:\n  - {file: t.csv, columns: {medain: mean}}\n", sound, "p.yaml:5",
            "Did you mean 'median'"},
           {plain, "x,median\n0.5,small\n", "t.csv:2", "small"},
           {plain, "x,median,Exact\n0.5,1e-3,2\n", "t.csv:1", "ignore"},
           {plain, "problem,x,median\nbratu,0.5,1e-3\n", "t.csv:2", "no problem 'bratu'"}}) {
    EXPECT_THAT(
        [&] { study(head + one.text, one.table); },
        testing::ThrowsMessage<InputError>(AllOf(HasSubstr(one.place), HasSubstr(one.cause))));
  }
}

TEST(BuiltInPapers, HaveTheMisprintsOfTheirErrata) {
  const Study study = make_reproduction({.papers_only = true});
  std::map<std::string, int> counts;
  std::size_t cells = 0;
  for (const StoredPaper& stored : study.papers) {
    const Paper paper = read_stored_paper(stored, study);
    cells += paper.cells.size();
    for (const PublishedCell& cell : paper.cells)
      if (!cell.misprint.empty()) ++counts[paper.name + (cell.x ? " errors" : " others")];
    EXPECT_EQ(paper.inference.value_or(InferenceRecord{}).basis, search_basis(paper, study))
        << "its search is out of date";
  }
  EXPECT_EQ(cells, 33 * 4 + 18 + 63 * 5 + 18);
  EXPECT_EQ(counts, (std::map<std::string, int>{{"higher-order-singular errors", 13},
                                                {"pantograph-lane-emden errors", 34},
                                                {"pantograph-lane-emden others", 9}}));
}

}  // namespace
}  // namespace emden
