#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/seed.hpp"
#include "problems/files/registry.hpp"
#include "solvers/models/model.hpp"
#include "tests/support/solving.hpp"

namespace emden {
namespace {

TEST(Collocation, SolveEveryRegisteredProblem) {
  ASSERT_GE(problem_names().size(), 53);
  for (const std::string& name : problem_names()) {
    const Problem problem = load_problem(name);
    if (problem.time) continue;
    // Where nothing else is known, a calibrated problem's network is an independent solution.
    if (Scorer(problem).knows_any()) {
      expect_solved(problem);
    } else if (!problem.best_known) {  // its numbers are compared with known ones elsewhere
      EXPECT_TRUE(solve_to(problem).verdict.solved) << name;
    } else {
      const SolveResult result = solve_to(problem);
      EXPECT_TRUE(result.verdict.solved) << name;
      const Solution network = make_model(*problem.system, problem.network.as_in_papers())
                                   ->solution(problem.best_known.value_or(BestKnown{}).weights);
      EXPECT_LT(SampledSolution::of(network, problem.unknowns.size(),
                                    problem.system->axis().even_points(101))
                    .errors(result.solution)
                    .relative,
                1e-5)
          << name;
    }
  }
}

TEST(Collocation, ResolveLayersPulsesAndStiffness) {
  expect_all_solved({
      {"0, 1", "1e-7*y'' + y' = 0", "y(0) = 0; y(1) = 1", "1 - exp(-1e7*x)"},
      {"0, 1", "1e-5*y'' - y' = -1", "y(0) = 0; y(1) = 0", "x - exp(1e5*(x - 1))"},
      {"-1, 1", "1e-8*y'' + (x - 0.3)*y' = 0", "y(-1) = -1; y(1) = 1", "erf((x - 0.3)/sqrt(2e-8))"},
      {"0, 1", "y' = 1 + 1e4*exp(-(1e4*(x - 0.437))^2)", "y(0) = 0",
       "x + sqrt(pi)/2*(1 + erf(1e4*(x - 0.437)))"},
      {"0, 10", "y' = -1e8*(y - sin(x)) + cos(x)", "y(0) = 0", "sin(x)"},
      {"0, 100", "y' = -1e6*y", "y(0) = 1", "exp(-1e6*x)"},
      {"0, 10", "y' = 4*(x - 5)*y", "y(0) = 1", "exp(2*(x - 5)^2 - 50)"},
      {"0, 1", "y'' + 90000*y = 0", "y(0) = 0; y(1) = sin(300)", "sin(300*x)"},
      {"-1, 2", "y'' = abs(x)", "y(-1) = 1/6; y(2) = 8/6", "abs(x)^3/6"},
      {"0, 1", "x*y'' = 1", "y(0) = 0; y(1) = 0", "x*log(x)"},
  });
}

TEST(Collocation, TakeAnyScaleOrderAndKindOfCondition) {
  expect_all_solved({
      {"0, 1e-9", "y'' + 1e18*y = 0", "y(0) = 0; y'(0) = 1e-3", "1e-12*sin(1e9*x)"},
      {"1e6, 1e6 + 1", "y'' = y", "y(1e6) = 1; y(1e6 + 1) = e", "exp(x - 1e6)"},
      {"0, 1", "u' = 1e18*v; v' = -1e-18*u", "u(0) = 1e9; v(1) = -1e-9*sin(1)",
       "{u: 1e9*cos(x), v: -1e-9*sin(x)}", "unknowns: [u, v]"},
      {"0, 3", "u' = v; v + u^2 = 0", "u(0) = 1", "{u: 1/(1 + x), v: -1/(1 + x)^2}",
       "unknowns: [u, v]"},
      {"0, 2", "y'' = 2*y^3", "y(2) = 1/3; y'(2) = -1/9", "1/(1 + x)"},
      {"0, 1", "y'^3 + y' = exp(3*x) + exp(x)", "log(y(0)) = 0", "exp(x)"},
      {"0, 1", "y'' + y = 0", "y(0) = 0; y'(0) = 1; y(1) = sin(1)", "sin(x)"},
      {"0, 2*pi", "y'' - y - y^3 = -2*sin(x) - sin(x)^3", "y(0) = y(2*pi); y'(0) = y'(2*pi)",
       "sin(x)"},
      {"0, 1", "y'''''''' = y",
       "y(0) = y'(0) = y''(0) = y'''(0) = 1; y(1) = y'(1) = y''(1) = y'''(1) = e", "exp(x)"},
      {"0, pi", "y'' + k*y = 0; k' = 0", "y(0) = y(pi) = 0; y'(0) = 1", "{y: sin(x), k: 1}",
       "unknowns: [y, k]\nguess: {y: x*(pi - x)/3, k: 1.5}"},
      // The surplus condition picks a root.
      {"0, 1", "y'^2 + y^2 = 1", "y(0) = 0; y'(0) = -1", "-sin(x)"},
      // 0 is a solution too.
      {"0, 2*pi", "y' = y*(cos(x) + exp(sin(x)) - y)", "y(0) = y(2*pi)", "exp(sin(x))"},
      // A boundary-layer flow over a stretching sheet (Crane, 1970).
      {"0, 30", "y''' + y*y'' - y'^2 = 0", "y(0) = 0; y'(0) = 1; y'(30) = exp(-30)", "1 - exp(-x)"},
  });
}

TEST(Collocation, TakeEveryKindOfDelay) {
  expect_all_solved({
      {"0, 2", "y' = -y(x - 1)", "y(0) = 1", "(3 - x - abs(x - 1))/2", "history: 0"},
      {"0, 10", "y' = 0.5*y'(x - 1) + cos(x) - 0.5*cos(x - 1)", "", "sin(x)", "history: sin(x)"},
      {"0, 5", "y' = cos(x)*at(y, y(x) - 2)", "y(0) = 1", "sin(x) + 1", "history: 1"},
      {"-1, 1", "y' = 1/y(-x)", "y(0) = 1", "exp(x)"},
      {"0, 1", "y''(x/2) + 4/x*y'(x/2) + y^2 = cos(x)^2 - cos(x/2) - 4*sin(x/2)/x",
       "y(0) = 1; y'(0) = 0", "cos(x)"},
  });
}

TEST(Collocation, TakeFractionalAndIntegralTerms) {
  expect_all_solved({
      {"0, 1", "caputo(y, 0.25) + y^2 = gamma(1.25) + sqrt(x)", "y(0) = 0", "x^0.25"},
      {"1, 3", "caputo(y, 0.75) = gamma(1.75)", "y(1) = 2", "2 + (x - 1)^0.75"},
      {"0, 1", "caputo(y, 1.6) + y = gamma(2.6) + x^1.6 - x + 1", "y(0) = 1; y(1) = 1",
       "x^1.6 - x + 1"},
      {"0, 2", "caputo(u, 0.5) = v; caputo(v, 0.5) = u", "u(0) = v(0) = 1",
       "{u: exp(x)*(1 + erf(sqrt(x))), v: exp(x)*(1 + erf(sqrt(x)))}", "unknowns: [u, v]"},
      {"0, 1", "y + integral(y(t)/sqrt(x - t), t, 0, x) = 1", "", "exp(pi*x)*erfc(sqrt(pi*x))"},
      {"0, 5", "integral(exp(x - t)*y(t), t, 0, x) = sin(x)", "", "cos(x) - sin(x)"},
      {"0, 1", "(1 + integral(y'(t)^2, t, 0, 1))*y'' = -(1 + pi^2/2)*pi^2*sin(pi*x)",
       "y(0) = y(1) = 0", "sin(pi*x)"},
      {"0, 10", "y' = -integral(y(t), t, x - pi, x)/2", "y(0) = 0", "sin(x)", "history: sin(x)"},
      {"0, 1", "y'' = y", "y(0) = 1; integral(y(t), t, 0, 1) = e - 1", "exp(x)"},
      {"0, 2", "y' = y(x/2) + integral(y(t), t, x/2, x)", "y(0) = 1", "exp(x)"},
      {"0, 1", "y' = y*integral(sign(t - 0.5002) + 1, t, 0, 1)", "y(0) = 1", "exp(0.9996*x)"},
      {"0, 1", "y' = y*integral(1000*exp(-(1000*(t - 0.3))^2), t, 0, 1)", "y(0) = 1",
       "exp(sqrt(pi)*x)"},
      {"0, 1", "y' = y*integral(sqrt(abs(t - 0.36)), t, 0, 1)", "y(0) = 1",
       "exp(2/3*(0.216 + 0.512)*x)"},
      // The quadrature, and not the mesh, must be refined for this kernel.
      {"0, 1",
       "y' = -400*integral(exp(-400*(x - t))*y(t), t, 0, x) + 1 + x - (1 - exp(-400*x))/400",
       "y(0) = 0", "x"},
  });
}

TEST(Collocation, SolveRandomManufacturedProblems) {
  Random random(2024);
  for (int trial = 0; trial < 60; ++trial) {
    // y = a cos(k x) + b, in y'' + s/x y' - c y^3 + d y(q x) = f.
    const std::string parameters = fmt::format(
        "parameters: {{a: {}, b: {}, k: {}, s: {}, c: {}, d: {}, q: {}}}", random.uniform(0.1, 1),
        random.uniform(-1, 1), random.uniform(0.5, 20), random.uniform(0, 6), random.uniform(0, 1),
        random.uniform(-0.5, 0), random.uniform(0.1, 0.9));
    const Case row{"0, 1",
                   "y'' + s/x*y' - c*y^3 + d*y(q*x) = -a*k^2*cos(k*x) - s*a*k*sin(k*x)/x - "
                   "c*(a*cos(k*x) + b)^3 + d*(a*cos(k*q*x) + b)",
                   trial % 2 == 0 ? "y(0) = a + b; y'(0) = 0" : "y'(0) = 0; y(1) = a*cos(k) + b",
                   "", parameters};
    SCOPED_TRACE(parameters);
    expect_solved(row.problem("exact: a*cos(k*x) + b"));
  }
}

TEST(Collocation, FractionalFamilyHoldsForOtherParameters) {
  for (const char* name : {"fractional-lane-emden", "fractional-lane-emden-rough"})
    for (const char* alpha : {"1.25", "2"})
      expect_solved(load_problem(name, {{"alpha", alpha}, {"sigma", "1"}, {"n", "3"}}));
}

TEST(Collocation, AStiffEquationKeepsItsLastDigits) {
  for (const char* const rate : {"1e3", "1e4", "3e4", "3e5", "1e7"})
    expect_solved(Case{"0, 10", "y' = -k*(y - sin(3*x)) + 3*cos(3*x)", "y(0) = 1", "",
                       fmt::format("parameters:\n  k: {}", rate)}
                      .problem("exact: sin(3*x) + exp(-k*x)"),
                  1e-12);
}

TEST(Collocation, MeetsEveryToleranceAndALooserOneIsCheaper) {
  const std::vector<Case> cases{
      {"0, 10", "y' = -1e5*(y - sin(3*x)) + 3*cos(3*x)", "y(0) = 1", "sin(3*x) + exp(-1e5*x)"},
      {"0, 20", "u' = -v*(u^2 + v^2); v' = u", "u(0) = 1; v(0) = 0", "{u: cos(x), v: sin(x)}"},
      {"-1, 1", "1e-4*y'' + x*y' = 0", "y(-1) = -1; y(1) = 1", "erf(x/sqrt(2e-4))"},
      {"0, 1", "0.02*y'' + y'^2 = 1", "y(0) = 0.02*log(cosh(25)); y(1) = 0.02*log(cosh(25))",
       "0.02*log(cosh(50*x - 25))"},
      {"0, 30", "y' = -y(x - pi/2)", "", "sin(x)", "history: sin(x)"},
      {"0, 2", "caputo(y, 0.5) = -y", "y(0) = 1", "exp(x)*erfc(sqrt(x))"},
  };
  for (const Case& row : cases) {
    const Problem problem = row.problem("exact: " + row.expected);
    for (int digits = 3; digits <= 12; ++digits) expect_solved(problem, std::pow(10, -digits));
    EXPECT_LT(solve_to(problem, 1e-3).solution.weights().size(),
              solve_to(problem, 1e-8).solution.weights().size())
        << row.equations;
  }
}

TEST(Collocation, TakesFiveHundredUnknowns) {
  // The heat equation on a line of points, whose lowest mode decays by itself.
  constexpr int count = 500;
  const auto name = [&](int i) { return i < 1 || i > count ? "0" : fmt::format("u{}", i); };
  const auto mode = [&](int i) { return std::sin(std::numbers::pi * i / (count + 1)); };
  const double rate = 4e4 * std::pow(std::sin(std::numbers::pi / 2 / (count + 1)), 2);
  std::string text = "domain: [0, 1]\nequations:\n";
  for (int i = 1; i <= count; ++i)
    text += fmt::format("- u{0}' = 1e4*({1} - 2*u{0} + {2})\n", i, name(i - 1), name(i + 1));
  text += "conditions:\n";
  for (int i = 1; i <= count; ++i) text += fmt::format("- u{}(0) = {}\n", i, mode(i));
  const SolveResult result = solve_to(parse_problem(text, "heat"));
  ASSERT_TRUE(result.verdict.solved) << result.verdict.reason;
  for (const int i : {1, 250, count})
    EXPECT_NEAR(result.solution.evaluate(i - 1, std::vector{1.0})[0] / mode(i), std::exp(-rate),
                1e-6);
}

TEST(Collocation, ASmoothSolutionOfANeutralEquationNeedsFewPieces) {
  // The delay vanishes at every multiple of 2 pi, where kinks would otherwise crowd.
  const Case row{"0, 10", "y' = cos(x) + (y'(x - (1 - cos(x))/4) - cos(x - (1 - cos(x))/4))/2",
                 "y(0) = 0", ""};
  const Problem problem = row.problem("exact: sin(x)");
  expect_solved(problem);
  EXPECT_LT(solve_to(problem).solution.mesh().size(), 30);
}

TEST(Auto, DependsNeitherOnTheSeedNorOnTheKnownSolution) {
  for (const char* name :
       {"lane-emden-5", "pantograph-2", "thermal-explosion", "fractional-relaxation"}) {
    const Problem known = load_problem(name);
    const std::size_t line = known.text.find("\nexact:");
    const Problem blind = parse_problem(
        known.text.substr(0, line) + known.text.substr(known.text.find('\n', line + 1)), "other");
    EXPECT_EQ(solve(known).solution.weights(),
              solve(blind, {.solver = "chebyshev", .seed = 2}).solution.weights());
  }
}

TEST(Auto, FitsTenNeuronsToThePapersProblemsForEverySeed) {
  for (const char* name :
       {"ho-nsdm-1", "ho-nsdm-2", "ho-nsdm-3", "pantograph-1", "pantograph-2", "pantograph-3"}) {
    const Problem problem = load_problem(name);
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
      const SolveResult result = solve(problem, {.solver = "auto[neurons=10]", .seed = seed});
      EXPECT_TRUE(result.verdict.solved) << name << " " << seed;
      EXPECT_LT(true_error(problem, result.solution), 1e-6) << name << " " << seed;
      EXPECT_TRUE(result.solution.in_papers_form());
      EXPECT_EQ(result.verdict.reason.find("analytic") != std::string::npos, name[0] == 'p');
    }
  }
}

TEST(Auto, AVeryWideNetworkKeepsAFitThatTrainingWouldSpoil) {
  const SolveResult result = solve(load_problem("ho-nsdm-1"), {.solver = "auto[neurons=1000]"});
  EXPECT_TRUE(result.verdict.solved);
  EXPECT_LT(result.max_error.value_or(1), 1e-6);
  EXPECT_EQ(result.solution.neuron_count(), 1000);
}

TEST(Auto, NeverExceedsItsBudget) {
  const Problem problem = load_problem("bratu");
  int solved = 0;
  for (std::int64_t budget = 1; budget < 3000; budget += 1 + budget / 3) {
    for (const std::optional<int> neurons : {std::optional<int>(), std::optional(6)}) {
      SolveOptions options;
      options.neurons = neurons;
      options.budget = budget;
      const SolveResult result = solve(problem, options);
      EXPECT_LE(result.evaluations, budget);
      EXPECT_EQ(result.solution.unknowns().size(), 1);
      if (result.verdict.solved) {
        EXPECT_LT(true_error(problem, result.solution), 1e-6);
        ++solved;
      }
    }
  }
  EXPECT_GT(solved, 0);
}

}  // namespace
}  // namespace emden
