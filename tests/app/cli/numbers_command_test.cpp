#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "tests/support/support.hpp"

namespace emden {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

nlohmann::json printed_json(std::vector<std::string> words, int status = 0) {
  words.emplace_back("--json");
  const ProcessResult result = run_emden(words);
  EXPECT_EQ(result.status, status) << result.err;
  return nlohmann::json::parse(result.out);
}

TEST(NumbersCommand, PrintsOnlyDigitsThatAreRight) {
  const ProcessResult result =
      run_emden({"solve", "polytrope-radius", "--set", "n=1", "--at", "R/2,4"});
  EXPECT_THAT(result.out, HasSubstr("for x in [0, R]"));
  EXPECT_THAT(result.out, ContainsRegex("R +3\\.14159265"));
  EXPECT_THAT(result.out, ContainsRegex("1\\.5707963 +0\\.6366197[0-9]*\n +4 +-\n"));
}

TEST(NumbersCommand, JsonHasTheFixedNames) {
  const auto star = printed_json({"solve", "polytrope-radius[n=1]"});
  EXPECT_NEAR(star["numbers"]["mass"], std::numbers::pi, 1e-9);
  EXPECT_NEAR(star["x"].back(), std::numbers::pi, 1e-9);
  EXPECT_NEAR(star["values"]["R"].back(), std::numbers::pi, 1e-9);
  EXPECT_FALSE(star["values"].contains("mass"));
  const auto atom = printed_json({"solve", "hydrogen", "--modes", "3", "--at", "1"});
  EXPECT_NEAR(atom["eigenvalues"][2], -1.0 / 18, 1e-9);
  EXPECT_NEAR(atom["modes"][0]["values"]["u"][0], 2 / std::numbers::e, 1e-9);
  EXPECT_NEAR(printed_json({"solve", "adsorption"})["standard_errors"]["b1"], 2.707, 1e-3);
  const auto branch =
      printed_json({"follow", "shrinking-sheet", "--vary", "s=2:1", "--folds", "1"});
  EXPECT_TRUE(branch["solved"]);
  EXPECT_NEAR(branch["folds"][0], std::numbers::sqrt2, 1e-9);
  const auto table = printed_json({"solve", "polytrope-radius", "--set", "n=0,1,5"}, 1);
  EXPECT_NEAR(table["rows"][1]["numbers"]["R"], std::numbers::pi, 1e-9);
  EXPECT_EQ(table["rows"][2]["status"], "never-met");
}

TEST(NumbersCommand, TablesAndBranchesWriteCsvLatexAndAFigure) {
  const ScratchDirectory scratch;
  const auto write = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--csv", "t.csv", "--latex", "t.tex", "--plot", "t.svg"});
    return run_emden(words, scratch.path()).status;
  };
  EXPECT_EQ(write({"solve", "polytrope-radius", "--set", "n=0,5", "--at", "1"}), 1);
  EXPECT_THAT(scratch.read("t.csv"),
              ContainsRegex("^n,R,mass,concentration,y\\(1\\),status\n0,2\\.44948974.*,0\\.833333.*"
                            ",solved\n5,,,,,never-met\n$"));
  EXPECT_THAT(scratch.read("t.tex"), HasSubstr("0 & 2.44948974"));
  EXPECT_THAT(scratch.read("t.svg"), HasSubstr("concentration"));
  EXPECT_EQ(write({"follow", "shrinking-sheet", "--vary", "s=2:1"}), 0);
  EXPECT_THAT(scratch.read("t.csv"),
              ContainsRegex("^s,skin_friction,fold "
                            "number\n2,1\\.7071067.*\n1\\.41421356[0-9]*,0\\.707106[0-9]*,1\n"));
  EXPECT_THAT(scratch.read("t.tex"), HasSubstr("skin\\_friction"));
  EXPECT_THAT(scratch.read("t.svg"), HasSubstr("fold"));
  EXPECT_EQ(write({"solve", "cantilever-modes", "--modes", "2"}), 0);
  EXPECT_THAT(scratch.read("t.csv"), testing::StartsWith("x,y 1,y 2\n"));
  EXPECT_THAT(scratch.read("t.tex"), HasSubstr("2 & 485.5188"));
  EXPECT_EQ(write({"solve", "school-influenza"}), 0);
  EXPECT_THAT(scratch.read("t.svg"), HasSubstr("I, data"));
}

// The fixtures of these two must never be written again.
TEST(NumbersCommand, ASavedSolutionKeepsItsFarField) {
  const ScratchDirectory scratch;
  ASSERT_EQ(run_emden({"solve", "shrinking-sheet", "--save", scratch / "s.json"}).status, 0);
  for (const std::string& file :
       {scratch / "s.json",
        std::string(EMDEN_SOURCE_DIR "/tests/fixtures/solutions/unbounded.json")})
    EXPECT_THAT(run_emden({"evaluate", file, "--at", "1e9"}).out, HasSubstr("1.4142135"));
}

TEST(NumbersCommand, AStudyOfInverseProblemsIsStoredAndVerified) {
  const ScratchDirectory scratch;
  const ProcessResult run =
      run_emden({"compare", "--problems", "inverse-logistic,po*", "--solvers", "lm,auto", "--runs",
                 "2", "--budget", "20000", "--out", scratch / "new"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(scratch.read("new/pages/problem-1-inverse-logistic.md"),
              HasSubstr("1.5 for r, 4 for K"));
  EXPECT_EQ(run_emden({"verify", scratch / "new"}).status, 0);
  std::filesystem::copy(EMDEN_SOURCE_DIR "/tests/fixtures/results-4-inverse", scratch / "old",
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(run_emden({"report", scratch / "old"}).status, 0);
  EXPECT_THAT(run_emden({"verify", scratch / "old"}).out,
              HasSubstr("Runs whose weights give their stored loss and errors: 4."));
}

TEST(NumbersCommand, RefusesWhatMakesNoSense) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> rows{
      {{"follow", "bratu", "--vary", "lam=1"}, "needs two ends"},
      {{"follow", "bratu", "--vary", "lam=1:1"}, "two different"},
      {{"follow", "bratu", "--vary", "lam=1:2", "--set", "lam=1,2"}, "takes one value"},
      {{"solve", "bratu", "--set", "lam=1,2", "--save", "x.json"}, "are for one solve"},
      {{"solve", "bratu", "--set", "lam=1,two"}, "--set lam="},
      {{"solve", "white-dwarf", "--set", "mu=2,0"}, "no problem at mu = 0"},
      {{"solve", "bratu", "--latex", "x.tex"}, "this has none"},
      {{"solve", "hydrogen", "--set", "E=1"}, "is the eigenvalue"},
      {{"solve", "hydrogen", "--solver", "train"}, "no network on an eigenproblem"},
      {{"solve", "wedge-flow", "--at", "-1"}, "outside the domain [0, inf]"},
      {{"compare", "--problems", "wedge-flow", "--solvers", "auto", "--out", "x"},
       "has an infinite domain"},
  };
  const ScratchDirectory scratch;
  for (const auto& [words, message] : rows) {
    const ProcessResult result = run_emden(words, scratch.path());
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace emden
