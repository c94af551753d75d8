#include <numbers>

#include "core/seed.hpp"
#include "problems/files/registry.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/support.hpp"

namespace emden {
namespace {

using testing::HasSubstr;

// Of y, at 20 even points up to `end`.
std::string data_of(double end, const std::function<double(double)>& exact) {
  std::string list = "data: [[x, y]";
  for (int i = 1; i <= 20; ++i)
    list += fmt::format(", [{}, {}]", end * i / 20, exact(end * i / 20));
  return list + "]\n";
}

TEST(Fit, MatchesTheValuesThatNistCertifies) {
  const SolveResult result = solve(load_problem("adsorption"));
  ASSERT_TRUE(result.verdict.solved) << result.verdict.reason;
  expect_number(result.number("b1"), 2.3894212918e+02, 1e-10);
  expect_number(result.number("b2"), 5.5015643181e-04, 1e-10);
  EXPECT_NEAR(result.number("b1").standard_error, 2.7070075241, 1e-5);
  EXPECT_NEAR(result.number("b2").standard_error, 7.2668688436e-06, 1e-11);
  EXPECT_NEAR(result.fit.value_or(FitSummary()).sum_of_squares, 1.2455138894e-01, 1e-9);
}

TEST(Fit, AgreesWithLinearRegression) {
  Random random(5);
  for (int trial = 0; trial < 3; ++trial) {
    std::map<double, double> points;
    const std::string data =
        data_of(2, [&](double x) { return points[x] = 3 + 2 * x + random.uniform(-0.3, 0.3); });
    const double centre = 1.05;
    double mean = 0;
    double spread = 0;
    double moment = 0;
    for (const auto& [x, y] : points) {
      mean += y / 20;
      spread += (x - centre) * (x - centre);
      moment += (x - centre) * y;
    }
    double squares = 0;
    for (const auto& [x, y] : points)
      squares += std::pow(y - mean - moment / spread * (x - centre), 2);
    const SolveResult result = solve(Case{"0, 2", "y' = b", "y(0) = a", "",
                                          data + "free: {a: 0, b: 1}\noutputs: {middle: y(1.05)}"}
                                         .problem());
    ASSERT_TRUE(result.verdict.solved) << result.verdict.reason;
    expect_number(result.number("b"), moment / spread);
    expect_number(result.number("middle"), mean);
    EXPECT_NEAR(result.number("b").standard_error, std::sqrt(squares / 18 / spread), 1e-8);
    EXPECT_NEAR(result.number("middle").standard_error, std::sqrt(squares / 18 / 20), 1e-8);
  }
}

TEST(Fit, RecoversConstantsWhereverTheyStand) {
  const auto expect_fit = [](Case row, double end, double (*exact)(double), const Numbers& truth) {
    row.more += '\n' + data_of(end, exact);
    expect_numbers(row.problem(), truth, 1e-10);
  };
  expect_fit({"0, 1", "y'' = k*y", "y(0) = 1; y'(1) = 0", "", "free: {k: 1}"}, 1,
             [](double x) { return std::cosh(3 * (1 - x)) / std::cosh(3); }, {{"k", 9}});
  expect_fit({"0, inf", "y'' = k*y", "y(0) = a; y(inf) = 0", "", "free: {k: 1, a: 1}"}, 2,
             [](double x) { return 3 * std::exp(-2 * x); }, {{"k", 4}, {"a", 3}});
  expect_fit({"0, 1", "caputo(y, alpha) = 1", "y(0) = 0", "", "free: {alpha: 0.4}"}, 1,
             [](double x) { return std::pow(x, 0.7) / std::tgamma(1.7); }, {{"alpha", 0.7}});
  expect_fit({"0, T", "y'' = -g", "y(0) = 5; y'(0) = 0; y(T) = 0", "", "free: {T: 2, g: 5}"}, 0.8,
             [](double x) { return 5 - 5 * x * x; }, {{"g", 10}, {"T", 1}});
  // The further condition can fix only a.
  expect_fit({"0, 1", "y' = a + k*x", "y(0) = 0; y'(0) = 2", "", "free: {a: 1, k: 1}"}, 1,
             [](double x) { return 2 * x + 3 * x * x; }, {{"a", 2}, {"k", 6}});
  // The first value leads to a false minimum.
  expect_fit({"0, 6", "y'' = -w^2*y", "y(0) = 1; y'(0) = 0", "", "free: {w: 1}"}, 6,
             [](double x) { return std::cos(3 * x); }, {{"w", 3}});
}

TEST(Fit, MatchesALongWave) {
  std::string data = "data: [[x, y]";
  for (int i = 1; i <= 300; ++i) data += fmt::format(", [{}, {}]", i / 3.0, std::cos(6.4 * i / 3));
  expect_numbers(
      Case{"0, 100", "y'' = -w^2*y", "y(0) = a; y'(0) = 0", "", data + "]\nfree: {w: 7, a: 2}"}
          .problem(),
      {{"w", 6.4}, {"a", 1}}, 1e-10);
}

TEST(Fit, SaysWhatTheDataCannotTell) {
  const std::string uptake =
      data_of(10, [](double x) { return std::exp(-0.2 * x) - std::exp(-1.5 * x); });
  EXPECT_THAT(solve(Case{"0, 10", "g' = -a*g; y' = c*g - b*y", "g(0) = 1; y(0) = 0", "",
                         uptake + "free: {a: 3, b: 0.01, c: 1}"}
                        .problem())
                  .verdict.reason,
              HasSubstr("other values of the constants fit the data just as well"));
  const std::string decay =
      data_of(2, [](double x) { return std::exp(-x) + 0.01 * std::sin(40 * x); });
  expect_declined({
      {"0, 2", "y' = -a*b*y", "y(0) = c", "cannot tell a and b apart",
       decay + "free: {a: 2, b: 3, c: 2}"},
      {"0, 2", "y' = -(a + b)*y", "y(0) = 1", "cannot tell a and b apart",
       decay + "free: {a: 2, b: 3}"},
      {"0, 2", "y' = -a*y; z' = b*y", "y(0) = 1; z(0) = 0", "the data do not fix b",
       decay + "free: {a: 2, b: 3}"},
  });
  const SolveResult vague = solve(Case{
      "0, 2", "y' = -v*y/(K + y)", "y(0) = 1", "",
      data_of(2, [](double x) { return std::exp(-x - 0.01 * x * x) + 0.01 * std::sin(40 * x); }) +
          "free: {v: 5, K: 5}"}
                                      .problem());
  EXPECT_THAT(vague.verdict.reason, testing::ContainsRegex("(hardly|cannot) tell v and K apart"));
}

class DataInFile : public testing::Test {
 protected:
  [[nodiscard]] Problem with(const std::string& csv) const {
    scratch_.write("data.csv", csv);
    return load_problem(
        scratch_.write("fit.yaml",
                       "free: {k: 1}\ndata: data.csv\ndomain: [0, 4]\n"
                       "equations: dA/dt = -k*A; dB/dt = k*A\nconditions: A(0) = 1; B(0) = 0\n"));
  }
  [[nodiscard]] std::string refusal(const std::string& csv) const try {
    return with(csv).name;
  } catch (const InputError& error) {
    return error.what();
  }

 private:
  ScratchDirectory scratch_;
};

TEST_F(DataInFile, IsReadAsSpreadsheetsSaveIt) {
  const Problem clean = with("t,A,B\n1,0.6,\n2,0.37,0.62\n2,,0.65\n");
  const double k = solve(clean).number("k").value;
  for (const std::string csv :
       {"t;A;B\r\n1;0,6;\r\n2;0,37;0,62\r\n2;;0,65\r\n",
        "\xef\xbb\xbfRun 3,,\n,,\nT (s),a,b (mol/l)\n1,0.6,\n,,\n2,0.37,0.62\n2,,0.65\n\n",
        ",t,A,B\n0,1,0.6,NA\n1,2,0.37,0.62\n2,2,NaN,0.65\n",
        "day\tB\tA\n2\t0.65\t\n1\t\t6E-1\n2\t0.62\t0.37\n",
        "\"A\",\"t\",\"B\"\n\"0,6\",1,\n\"0,37\",2,\"0,62\"\n,2,\"0,65\"\n"})
    EXPECT_NEAR(solve(with(csv)).number("k").value, k, 1e-7) << csv;
  // Its text needs no file.
  EXPECT_EQ(solve(parse_problem(clean.text, "elsewhere/fit.yaml")).number("k").value, k);
}

TEST_F(DataInFile, OrIsRefusedWithItsLine) {
  EXPECT_THAT(refusal("t,A\n1,0.6\n5,0.1\n"),
              HasSubstr("data.csv:3: error: this row, at t = 5, lies outside the domain [0, 4]"));
  EXPECT_THAT(refusal("t,A,C\n1,0.6,1\n"),
              HasSubstr("data.csv:1: error: the column 'C' is neither"));
  EXPECT_THAT(refusal("t,A\n1,0.6\n2,<0.1\n"), HasSubstr("data.csv:3: error: '<0.1'"));
  EXPECT_THAT(refusal("t,A,A (error)\n1,0.6,0.01\n"), HasSubstr("both 'A' and 'A (error)'"));
  EXPECT_THAT(refusal("t,A error\n1,0.01\n"), HasSubstr("'A error' is neither"));
  EXPECT_THAT(refusal("log t,A\n1,0.6\n"), HasSubstr("'log t' is neither"));
  EXPECT_THAT(refusal("t,A,B\n1,0.6,0.4\n,0.3,0.7\n"),
              HasSubstr("data.csv:3: error: this row has a value, but no point"));
  EXPECT_THAT(refusal("1,0.6\n2,0.3\n"), HasSubstr("the data need a header"));
  const std::string data = "data: [[x, y], [1, 2]]\n";
  expect_refused({
      {"0, 1", "y' = y", "y(0) = 1", "without free constants takes no 'data'", data},
      {"0, 1", "y' = a*y", "y(0) = b", "1 value, which cannot fix 2 free constants",
       data + "free: {a: 1, b: 1}"},
      {"0, 1", "y' = a*y", "y(0) = 1; y(1) = 2", "leave none to fit", data + "free: {a: 1}"},
      {"0, 1", "y' = a*y", "[]", "make it a free constant", data + "free: {a: 1}"},
  });
}

}  // namespace
}  // namespace emden
