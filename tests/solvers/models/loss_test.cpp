#include "problems/files/known_solution.hpp"
#include "problems/system/collocation.hpp"
#include "solvers/models/piecewise.hpp"
#include "solvers/models/sampled_solution.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/seed.hpp"
#include "problems/files/registry.hpp"
#include "solvers/models/activation.hpp"
#include "solvers/models/papers_loss.hpp"

namespace emden {
namespace {

// The file's exact solution, each unknown times 1 + `error`.
struct ExactTrial final : TrialFunction {
  explicit ExactTrial(const Problem& known, double off = 0) : problem(known), error(off) {}
  void sample(const Site& site) override {
    for (int order = 0; order <= site.values.highest; ++order) {
      double* out = site.values.out[order];
      if (out == nullptr) continue;
      for (const double value : problem.known_solution->exact(site.unknown, site.x.values(), order))
        *out++ = value * (1 + error) + error;
    }
  }
  const Problem& problem;
  double error;
};

double largest_residual(const Problem& problem, double error = 0) {
  const System& system = *problem.system;
  std::vector<double> x;
  for (int i = 1; i <= 17; ++i)
    x.push_back(std::lerp(system.axis().left, system.axis().right, i / 17.3));
  Quadrature quadrature{{}, 16, system.axis().length() / 4};
  for (int k = system.structure.nested_integrals ? 1 : 100; k > 0; --k)
    quadrature.breaks.push_back(system.axis().left + system.axis().length() * std::pow(3, -k));
  Collocation collocation(system, {system.equations, system.conditions}, x, quadrature);
  std::vector<double> residuals(collocation.residual_count());
  ExactTrial trial(problem, error);
  collocation.evaluate(trial, residuals);
  double largest = 0;
  for (const double residual : residuals)
    largest = std::isnan(residual) ? HUGE_VAL : std::max(largest, std::abs(residual));
  return largest;
}

TEST(Registry, EveryExactSolutionMakesItsResidualVanish) {
  int checked = 0;
  for (const std::string& name : problem_names()) {
    const Problem problem = load_problem(name);
    if (!problem.known_solution->has_exact(0) || problem.time) continue;
    EXPECT_LT(largest_residual(problem), 1e-10) << name;
    EXPECT_GT(largest_residual(problem, 1e-3), 1e-5) << name;
    ++checked;
  }
  EXPECT_GE(checked, 29);
}

TEST(Operators, MatchClosedForms) {
  // Each row is an operator applied to `exact`, and its value.
  const std::vector<std::array<std::string, 3>> rows{
      {"caputo(y, 0.5)", "x^2", "gamma(3)/gamma(2.5)*x^1.5"},
      {"caputo(y, 0.01)", "x^3 + 1", "gamma(4)/gamma(3.99)*x^2.99"},
      {"caputo(y, 0.999)", "x^3", "gamma(4)/gamma(3.001)*x^2.001"},
      {"caputo(y, 2.3)", "x^5 + x^2", "gamma(6)/gamma(3.7)*x^2.7"},
      {"caputo(y, 0.5)", "sqrt(x)", "gamma(1.5)"},
      {"caputo(y, 0.5)", "exp(x)", "exp(x)*erf(sqrt(x))"},
      {"integral(y(t)^2*x, t, 0, 2)", "sin(x)", "x*(1 - sin(4)/4)"},
      {"integral(y'(t), t, x, x/2)", "exp(x)", "exp(x/2) - exp(x)"},
      {"integral(abs(x - t)*y(t), t, 0, 2)", "1", "x^2 - 2*x + 2"},
      {"integral(y(t)/sqrt(abs(x - t)), t, 0, 2)", "1", "2*sqrt(x) + 2*sqrt(2 - x)"},
      {"integral(log(x - t)*y(t), t, 0, x)", "1", "x*log(x) - x"},
      {"integral(y(t)/sqrt(x^2 - t^2), t, 0, x)", "x^2", "pi/4*x^2"},
      {"integral(y(t)*t^(-1/3)*(x - t)^(-2/3), t, 0, x)", "1", "2*pi/sqrt(3)"},
      {"integral(integral(y(s)*t, s, 0, t), t, 0, x)", "x", "x^4/8"},
  };
  for (const auto& [operation, exact, value] : rows) {
    const Problem problem = parse_problem(
        fmt::format("domain: [0, 2]\nequation: {} = {}\nexact: {}", operation, value, exact), "p");
    EXPECT_LT(largest_residual(problem), 1e-11) << operation << " of " << exact;
  }
}

void expect_consistent_derivatives(const Problem& problem, const NetworkSetup& setup) {
  SCOPED_TRACE(problem.name + " " + setup.activation);
  const auto loss = make_papers_loss(*problem.system, setup);
  const std::size_t n = loss->weight_count();
  const std::size_t m = loss->residual_count();
  // Small positive weights keep roots and logarithms of the unknowns real.
  Random random(hash_text(problem.name));
  std::vector<double> weights(n);
  for (std::size_t j = 0; j < n; ++j)
    weights[j] = random.uniform(0.15, 0.3) / (j / 3 % 3 == 1 ? problem.right - problem.left : 1);
  std::vector<double> residuals(m), jacobian(m * n), gradient(n), moved = weights, losses(n), up(m),
                                                                  down(m);
  for (double& weight : moved) weight *= 1.01;
  loss->jacobian(weights, residuals, jacobian);
  const double value = loss->gradient(weights, gradient);
  loss->moved_losses(weights, moved, losses);
  ASSERT_TRUE(std::isfinite(value));
  for (std::size_t j = 0; j < n; ++j) {
    const double step = 1e-5 * weights[j];
    std::vector<double> shifted = weights;
    shifted[j] = moved[j];
    EXPECT_NEAR(losses[j], loss->loss(shifted), 1e-11 * value);
    shifted[j] = weights[j] + step;
    loss->residuals(shifted, up);
    shifted[j] = weights[j] - step;
    loss->residuals(shifted, down);
    double slope = 0;
    for (std::size_t i = 0; i < m; ++i) {
      const double entry = jacobian[i * n + j];
      EXPECT_NEAR(entry, (up[i] - down[i]) / (2 * step),
                  1e-7 * (std::abs(entry) + (1 + std::abs(residuals[i])) / weights[j]));
      slope += 2 * residuals[i] * entry;
    }
    EXPECT_NEAR(gradient[j], slope, 1e-11 * (std::abs(slope) + value));
  }
}

TEST(PapersLoss, DerivativesAgreeWithCentralDifferences) {
  for (const std::string& name : problem_names())
    if (const Problem problem = load_problem(name); !problem.time && problem.is_trainable())
      expect_consistent_derivatives(problem, {"log-sigmoid", 3, 5});
  const Problem mixed = parse_problem(
      "domain: [0, 1]\nhistory: cos(x)\nconditions: y(0)*y'(1) = integral(y(t)^2, t, 0, 1)\n"
      "equation: y'' = y'(x - y^2 - 0.1) + y*integral(exp(y(t)*y(x)), t, x - 0.5, x) + caputo(y, "
      "1.3)^2 + gamma(2 + y) +"
      " tan(y)/cosh(y') + erf(y)*erfc(y') + asin(y/2)*acos(y/3) + atan(y)*asinh(y) + "
      "tanh(y)*sinh(y) + (2 + y)^cos(y) +"
      " log(2 + sin(y))*sqrt(abs(y - 5))",
      "mixed");
  for (const std::string& activation : activation_names())
    expect_consistent_derivatives(mixed, {activation, 3, 5});
  // Scaled, and wider than a block of the kernels.
  expect_consistent_derivatives(
      parse_problem("domain: [3, 7]\nequations: [u'' = u*v, v' = u(x - 1)]\nhistory: {u: x}\n"
                    "conditions: u(3) = 1; u(7) = v(7); v(3) = 2",
                    "pair"),
      {.neurons = 19, .points = 11, .scaling = true, .units = {{10, 0.1}, {100, 10, 1, 10, 0.1}}});
}

TEST(PapersLoss, IsTheMeanResidualPlusTheMeanConditionError) {
  // One Gaussian with w = b = 0 is the constant 2. On x = 1/2, 1 the weighted residuals are 1, 2.
  const Problem problem = parse_problem(
      "domain: [0, 1]\nequation: y'' + y = 0\nweight: x\nconditions: [y(0) = 5, y'(0) = 1]", "p");
  const NetworkSetup setup{"gaussian", 1, 2};
  const std::vector<double> weights{2, 0, 0};
  const double expected = (1 + 4) / 2.0 + (9 + 1) / 2.0;
  EXPECT_DOUBLE_EQ(make_papers_loss(*problem.system, setup)->loss(weights), expected);
  EXPECT_DOUBLE_EQ(
      papers_loss(*problem.system, make_model(*problem.system, setup)->solution(weights), setup),
      expected);
}

TEST(Solution, EvaluatesSeriesAndNeuronsAndSurvivesJson) {
  // On [1, 5], s = (x - 3)/2 and the value is T_3(s) + 2 exp(-s^2).
  const Piecewise saved{
      "x", {"y"}, "gaussian", {{{0, 1, 0.5, 0.5, {7}, {}}, {1, 5, 3, 2, {0, 0, 0, 1}, {2, 1, 0}}}}};
  const Solution solution =
      Solution::from_json(nlohmann::json::parse(Solution(saved).to_json().dump()));
  const std::vector<double> x{4, 1};
  EXPECT_DOUBLE_EQ(solution.evaluate(0, x)[0], -1 + 2 * std::exp(-0.25));
  EXPECT_DOUBLE_EQ(solution.evaluate(0, x)[1], 7);
  EXPECT_DOUBLE_EQ(solution.evaluate(0, x, 2)[0], (12 - 2 * std::exp(-0.25)) / 4);
  EXPECT_ANY_THROW((void)solution.evaluate(0, std::vector{5.1}));
  EXPECT_EQ(solution.mesh(), (std::vector{0.0, 1.0, 5.0}));
  EXPECT_EQ(solution.neuron_count(), 1);

  std::vector<double> weights = solution.weights();
  weights.front() = 9;
  EXPECT_EQ(solution.with_weights(weights).evaluate(0, x)[1], 9);
  EXPECT_EQ(solution.evaluate(0, x)[1], 7);
}

TEST(SampledSolution, MeasuresEachUnknownAgainstItsOwnSize) {
  const auto constants = [](double u, double v) {
    return Piecewise{"x", {"u", "v"}, "", {{{0, 1, 0, 1, {u}, {}}}, {{0, 1, 0, 1, {v}, {}}}}};
  };
  const SampledSolution truth = SampledSolution::of(constants(100, 0.5), 2, {0, 1});
  const SampledSolution::Errors errors = truth.errors(constants(101, 0.25));
  EXPECT_EQ(errors.at_points, (std::vector<std::vector<double>>{{-1, -1}, {0.25, 0.25}}));
  EXPECT_EQ(errors.absolute, 1);
  EXPECT_EQ(errors.relative, 0.5);
  EXPECT_EQ(truth.errors(constants(100, std::nan(""))).relative, HUGE_VAL);
}

}  // namespace
}  // namespace emden
