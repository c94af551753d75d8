#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/error.hpp"
#include "core/seed.hpp"
#include "problems/files/known_solution.hpp"
#include "problems/files/registry.hpp"
#include "solvers/models/papers_loss.hpp"
#include "tests/support/stored_text.hpp"

namespace emden {
namespace {

using testing::HasSubstr;

Problem with_equation(const std::string& equation, const std::string& more = "") {
  return parse_problem(
      fmt::format("parameters: {{eps: 0.25, k: 3}}\ndomain: [0, 1]\nequation: {}\n{}", equation,
                  more),
      "p.yaml");
}

// Two problems with the same loss at arbitrary weights hold the same equation.
double fingerprint(const Problem& problem) {
  const std::vector<double> weights{0.7, 0.4, 0.9, -0.6, 0.8, 1.3};
  return make_papers_loss(*problem.system, {"tanh", 2, 7})->loss(weights);
}

std::string refusal(const std::string& text) {
  try {
    (void)parse_problem(text, "p.yaml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

double number(const std::string& expression) {
  return parse_problem(
             fmt::format("parameters:\n  c: {}\ndomain: [0, 1]\nequation: y = c", expression), "p")
      .parameters[0]
      .second;
}

TEST(ProblemFile, PrecedenceIsThatOfMathematics) {
  EXPECT_EQ(number("-3^2"), -9);
  EXPECT_EQ(number("2^3^2"), 512);
  EXPECT_EQ(number("1/2"), 0.5);
  EXPECT_EQ(number("2^-1*4"), 2);
  EXPECT_EQ(number("8/4/2 - 3 - 1"), -3);
  EXPECT_DOUBLE_EQ(number("gamma(0.5)^2"), std::numbers::pi);
}

TEST(ProblemFile, TypedAndPastedFormsMeanTheCleanEquation) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"y''(x) + y(x)**2 == 0", "y'' + y^2 = 0"},
      {"y' = ln(1 + x) + .5 + 5E-1*y", "y' = log(1 + x) + 0.5 + 0.5*y"},
      {"y″ + 2/x·y′ − y⁵ = 0", "y'' + 2/x*y' - y^5 = 0"},
      {"y’’ – y’ = 5×10⁻³", "y'' - y' = 0.005"},
      {"y” + y = 0.", "y'' + y = 0"},
      {"y⁽⁴⁾ = x²y", "y'''' = x^2*y"},
      {"ε𝑦′ = sin(π𝑥) + e⁻ˣ", "eps*y' = sin(pi*x) + exp(-x)"},
      {"y' = t*y + sin(t)", "y' = x*y + sin(x)"},
      {"y' = 2x + 3 y + k(1 - y)(1 + y)", "y' = 2*x + 3*y + 3*(1 - y)*(1 + y)"},
      {"y' = x^½ + √(1 + x) + 2*|y - 1|", "y' = sqrt(x) + sqrt(1 + x) + 2*abs(y - 1)"},
      {"(x^2*y')'/x^2 + [y + 1]^2 = 0", "y'' + 2/x*y' + (y + 1)^2 = 0"},
      {"y′(t) = 1 − y⁵(t) + y^{2}(t) + y'^2(t)", "y' = 1 - y^5 + y^2 + y'^2"},
      {"y' = y²(1 - y) + exp (1) * (2)", "y' = y^2*(1 - y) + 2*exp(1)"},
      {"caputo(y, 2) = y", "y'' = y"},
      {"x^2 y'' + x^k y' = 4 pi x^2 (1 - x) + 10^-3 y",
       "x^2*y'' + x^3*y' = 4*pi*x^2*(1 - x) + y/1000"},
  };
  for (const auto& [typed, clean] : pairs) {
    const double expected = fingerprint(with_equation(clean));
    EXPECT_NEAR(fingerprint(with_equation(typed)), expected, 1e-13 * expected) << typed;
    // What is echoed must itself read as the same equation.
    EXPECT_NEAR(fingerprint(with_equation(with_equation(typed).equations[0])), expected,
                1e-13 * expected)
        << typed;
  }
}

TEST(ProblemFile, WhatIsAmbiguousOrWrongIsRefusedWithItsPlaceAndCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"y' = 0,5*y", "2:17", "decimal point"},
      {"y^(4) = y", "2:12", "derivative or a power"},
      {"'y'' + y = 0'", "2:", "single quotes"},
      {"y^{(3)} = y", "2:12", "derivative or a power"},
      {"y⁽¹⁰⁾ = y", "2:12", "derivative or a power"},
      {"y' = y²(x/2)", "2:18", "y(x/2)^2"},
      {"y' = y^2(x - 0.5)", "2:19", "y(x/2)^2"},
      {"(y')²(x) = y", "2:16", "argument or a factor"},
      {"y' + y = 1   (12)", "2:24", "equation's number"},
      {"y' = y (1)", "2:18", "equation's number"},
      {"D^0.5 y = y", "2:11", "caputo"},
      {"y' = y\nconditions: y(∞) = 1", "3:15", "domain: [0, inf]"},
      {"y' = 1/2x", "2:19", "1/(2*x)"},
      {"y' = e^2x", "2:19", "e^(2*x)"},
      {"y' = e^2 x", "2:20", "e^(2*x)"},
      {"y' = x^2y", "2:19", "unclear"},
      {"y' = 1/x^2 y", "2:22", "1/(2*x)"},
      {"y' = 2½", "2:17", "operator is missing"},
      {"y' = y(1 - y)", "2:16", "product or a delay"},
      {"y' = y(1 - x*y)", "2:16", "product or a delay"},
      {"y' = integral(y(t)/abs(x - t), t, 0, 0.5)", "2:16", "diverges"},
      {"y' = x2", "2:16", "x^2"},
      {"y' = xy", "2:16", "x*y"},
      {"dy/dx^2 = y", "2:11", "above and below"},
      {"y' = sqtr(x)", "2:16", "'sqrt'"},
      {"y' = sin x", "2:16", "brackets"},
      {"y' = (1 + y", "2:16", "never closed"},
      {"y' = 1 + y)", "2:21", "unbalanced"},
      {"y' + y", "2:", "'='"},
      {"y' = y/0", "2:17", "division by zero"},
      {"y' = y(x - 1)", "2:16", "history"},
      {"y' = y(2*x)", "2:16", "outside the domain"},
      {"y' = y\nconditions:\n  - y(6) = 1", "4:5", "x = 6, outside the domain"},
      {"y' = y\nconditions: [y = 1]", "3:14", "y(0)"},
      {"y' = y\nconditions: [y(0) = 0,5]", "3:", "comma"},
      {"y' = y\nconditons: []", "3:1", "'conditions'"},
      {"caputo(y, 0) = y", "2:21", "positive"},
      {"caputo(y, -0.5) = y", "2:21", "positive"},
      {"y' = integral(y(t), t, 0, 2)", "2:16", "outside the domain"},
      {"y' = integral(y, t, 0, x)", "2:25", "y(t)"},
      {"y' = integral(y(t)/(x - t), t, 0, x)", "2:16", "diverges"},
      {"y' = integral(y(t)/t^1.5, t, 0, x)", "2:16", "diverges"},
      {"y' = integral(y(t)/sin(t), t, 0, 1)", "2:16", "diverges"},
      {"y' = integral(y(t)/(t - 0.3), t, 0, 1)", "2:16", "diverges"},
      {"y' = integral(y(t)/(x - t)^2, t, 0, 1)", "2:16", "diverges"},
      {"y' = " + std::string(5000, '(') + "y", "2:", "limit"},
      {"y" + std::string(17, '\'') + " = y", "2:11", "limit"},
  };
  for (const auto& [equation, place, cause] : cases) {
    const std::string message = refusal("domain: [0, 1]\nequation: " + equation);
    EXPECT_THAT(message, HasSubstr("p.yaml:" + place)) << equation;
    EXPECT_THAT(message, HasSubstr(cause)) << equation;
  }
}

TEST(ProblemFile, ConvergentSingularIntegralsAreAccepted) {
  for (const char* integrand : {"y(t)/sqrt(x - t)", "log(x - t)*y(t)", "sin(t)/t*y(t)",
                                "y(t)/sqrt(x^2 - t^2)", "sin(sqrt(t))/t*y(t)", "y(t)/t"}) {
    EXPECT_EQ(refusal(fmt::format(
                  "domain: [0, 1]\nconditions: y(0) = 0\nequation: y' = integral({}, t, 0, x)",
                  integrand)),
              "accepted");
  }
}

TEST(ProblemFile, ParametersDependOnEachOtherAndCanBeReplaced) {
  const std::string text = "parameters: {a: 2*b, b: 3}\ndomain: [0, a]\nequation: y' = a";
  EXPECT_EQ(parse_problem(text, "p").right, 6);
  EXPECT_EQ(parse_problem(text, "p", {{"b", "1/8"}}).right, 0.25);
  EXPECT_THROW((void)parse_problem(text, "p", {{"b", "a"}}), InputError);
  EXPECT_THROW((void)parse_problem(text, "p", {{"c", "1"}}), InputError);
}

TEST(ProblemFile, OneStatementServesForAnyValuesOfItsParameters) {
  const Problem problem =
      parse_problem("parameters: {a: 1, n: 1}\ndomain: [0, 1]\nequation: caputo(y, a) = y^n", "p");
  EXPECT_TRUE(problem.system->structure.linear);
  EXPECT_FALSE(problem.system->structure.has_integral);
  const System other = make_system(problem.system->statement, {{1.5}, {2}});
  EXPECT_FALSE(other.structure.linear);
  EXPECT_TRUE(other.structure.has_integral);
  EXPECT_EQ(other.structure.orders[0], 2);
  EXPECT_THAT(refusal_of([&] {
                (void)make_system(problem.system->statement, {{0}, {1}});
              }),
              HasSubstr("p:3:21: error: the order of caputo"));
}

TEST(ProblemFile, ALabelSetsParameters) {
  EXPECT_EQ(load_problem("pantograph-1[eps = 1/8, sigma=3]").parameters,
            load_problem("pantograph-1", {{"eps", "1/8"}, {"sigma", "3"}}).parameters);
  EXPECT_THAT(refusal_of([] {
                (void)load_problem("pantograph-1[eps=1]", {{"eps", "2"}});
              }),
              HasSubstr("given twice"));
}

TEST(ProblemFile, ConditionsMayBeChainedOrComeFromTheHistory) {
  EXPECT_THAT(with_equation("y''' = y", "conditions: y(0) = y(1) = 0, y'(0) = 1").conditions,
              testing::ElementsAre("y(0) = y(1)", "y(1) = 0", "y'(0) = 1"));
  EXPECT_THAT(with_equation("y'' = y(x - 1)", "history: 2 + 3*x").conditions,
              testing::ElementsAre("y(0) = 2", "y'(0) = 3"));
}

TEST(ProblemFile, RemovableSingularitiesOfAnExactSolutionAreFilled) {
  const std::vector<double> origin{0};
  const auto at_origin = [&](const std::string& exact) {
    return with_equation("y = 1", "exact: " + exact).known_solution->exact(0, origin)[0];
  };
  EXPECT_NEAR(at_origin("sin(x)/x"), 1, 1e-12);
  EXPECT_NEAR(at_origin("(1 - cos(x))/x^2"), 0.5, 1e-10);
  EXPECT_NEAR(at_origin("x*log(x)"), 0, 1e-12);
}

TEST(ProblemFile, DamagedFilesAreReadOrRefusedButNeverCrash) {
  Random random(1);
  const std::vector<std::string> names = problem_names();
  const std::string alphabet = "()'^*/-+,=.:[]{}|0123456789xyte \n\"#&";
  int refused = 0;
  constexpr int trials = 3000;
  for (int trial = 0; trial < trials; ++trial) {
    std::string text = load_problem(names[random.below(names.size())]).text;
    text = text.substr(0, text.find("reference:"));
    text[random.below(text.size())] = alphabet[random.below(alphabet.size())];
    refused += static_cast<int>(refusal(text) != "accepted");
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, trials);
}

}  // namespace
}  // namespace emden
