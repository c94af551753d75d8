#include <numbers>

#include "problems/files/registry.hpp"
#include "tests/support/numbers.hpp"

namespace emden {
namespace {

TEST(FarField, MatchesPublishedConstants) {
  // Boyd (2008) for Blasius's flow, whose variable is this one's times the root of 2; and Boyd
  // (2013).
  expect_numbers(load_problem("wedge-flow[beta=0]"),
                 {{"skin_friction", 0.33205733621519630 * std::numbers::sqrt2},
                  {"displacement", 1.7207876575205 / std::numbers::sqrt2}});
  expect_numbers(load_problem("thomas-fermi-atom"),
                 {{"slope", -1.5880710226113753}, {"electrons", 1}});
  expect_numbers(load_problem("townes-soliton"), {{"peak", 2.20620086465}}, 1e-11);
}

TEST(FarField, MatchesClosedForms) {
  const std::string slope = "outputs: {a: y'(0)}";
  const std::string area = "outputs:\n  a: integral(y(t), t, 0, inf)";
  const std::vector<std::pair<Case, double>> rows{
      {{"0, inf", "y'' = sinh(y)", "y(0) = 6; y(inf) = 0", "", slope}, -2 * std::sinh(3)},
      {{"0, .inf", "y'' = 6*y^2", "y(0) = 1; y(∞) = 0", "", slope}, -2},
      {{"0, inf", "y'' = 1e18*y", "y(0) = 1; y(inf) = 0", "", slope}, -1e9},
      {{"0, inf", "y'' = 1e-12*y", "y(0) = 1; y'(inf) = 0", "", slope}, -1e-6},
      {{"-inf, 0", "y'' = y", "y(0) = 1; y(-inf) = 0", "", slope}, 1},
      {{"1, inf", "y'' + 2*y'/x = 0", "y(1) = 1; y(inf) = 0", "", "outputs: {a: y'(1)}"}, -1},
      {{"0, inf", "y'' = y - exp(-(x - 1000)^2)", "y(0) = 1; y(inf) = 0", "", area},
       1 + std::sqrt(std::numbers::pi)},
      {{"0, inf", "y' = -2*y^1.5", "y(0) = 1", "", area}, 1},
      {{"0, inf", "y' = -y", "y(0) = 1", "", "outputs:\n  a: integral(y(t)*t^4, t, 0, inf)"}, 24},
      {{"0, inf", "y'' = y", "y(0) = 1; y(inf) = 0", "",
        "outputs:\n  a: integral(y(t)*t^4, t, 0, inf)"},
       24},
      {{"0, inf", "y'' + 2*y' + y = 0", "y(0) = 0; y'(0) = 1", "",
        "outputs:\n  mean: integral(t*y(t), t, 0, inf)\n  a: integral((t - mean)^2*y(t), t, 0, "
        "inf)"},
       2},
      {{"0, inf", "u' = -u; v' = u - 1e-9*v", "u(0) = 1; v(0) = 0", "", "outputs: {a: 1 + v(inf)}"},
       1},
      {{"-inf, inf", "y'' + a*y' + y*(1 - y)*(y - 0.3) = 0", "y(-inf) = 1; y(inf) = 0; y(0) = 0.5",
        "", "free: {a: 0.5}\nguess: 1/(1 + exp(x))"},
       0.2 * std::numbers::sqrt2},
      {{"a, inf", "x^2*y'' = 2*y", "y(a) = 1 - a; y'(a) = -1; y(inf) = 0", "", "free: {a: 0.4}"},
       0.5},
  };
  for (const auto& [row, truth] : rows) expect_numbers(row.problem(), {{"a", truth}});
}

TEST(FarField, ErrorsHoldPastTheCut) {
  const std::vector<std::pair<Case, double (*)(double)>> rows{
      {{"0, inf", "y'' + 2*y'/(1 + x) = 0", "y(0) = 1; y(inf) = 0", ""},
       [](double x) { return 1 / (1 + x); }},
      {{"0, inf", "y'' + y' = 1", "y(0) = 0; y'(0) = 0", ""},
       [](double x) { return x + std::expm1(-x); }},
      {{"0, inf", "y''' + y'' = 2", "y(0) = 0; y'(0) = 0; y''(0) = 0", ""},
       [](double x) { return x * x - 2 * x - 2 * std::expm1(-x); }},
  };
  for (const auto& [row, exact] : rows) {
    const SolveResult result = solve(row.problem());
    ASSERT_TRUE(result.verdict.solved) << row.equations << ": " << result.verdict.reason;
    for (int power = -1; power <= 20; ++power) {
      const double x = std::pow(3, power);
      const double size = std::max(1.0, exact(x));
      EXPECT_NEAR(result.solution.evaluate(0, {&x, 1})[0], exact(x),
                  std::min(1e-6 * size, 2 * result.errors.at(0, 0, x) + 1e-15 * size))
          << row.equations << " at " << x;
    }
  }
}

TEST(FarField, DeclinesWhatMeetsItsConditionOnlyAtACut) {
  EXPECT_EQ(solve(load_problem("wedge-flow[beta=-0.3]")).verdict.status, Status::met_only_at_cut);
  expect_declined({
      {"0, inf", "y'' = 0", "y(0) = 1; y(inf) = 0", "met only at the cut"},
      {"0, inf", "y'' = y", "y(0) = 1; y(inf) = 1", "met only at the cut"},
      {"1, inf", "y'' + y'/x = 0", "y(1) = 1; y(inf) = 0", "cut"},
      {"0, inf", "y' = -y^2", "y(0) = 1", "area has no limit",
       "outputs:\n  area: integral(y(t), t, 0, inf)"},
      {"-inf, inf", "y'' + c*y' + y*(1 - y) = 0", "y(-inf) = 1; y(inf) = 0; y(0) = 0.5",
       "do not fix c", "free: {c: 3}"},
      {"0, inf", "y' = y^2", "y(0) = 0.01", "blows up near x = 100"},
  });
}

TEST(FarField, ListsDualSolutions) {
  const SolveResult result = solve(load_problem("shrinking-sheet"), {.lists_solutions = true});
  ASSERT_EQ(result.others.size(), 1);
  expect_number(result.number("skin_friction"), 1 + std::sqrt(0.5));
  expect_number(result.others[0].numbers[0], 1 - std::sqrt(0.5));
}

TEST(FarField, BadInputIsRefusedWithItsPlace) {
  expect_refused({
      {"0, 10", "y'' = y", "y(0) = 1; y(inf) = 0", "stands for an end of 'domain: [0, inf]'"},
      {"0, inf", "y'' = y", "y(0) = 1; y(-inf) = 0", "does not reach -inf"},
      {"inf, 0", "y'' = y", "y(0) = 1; y(inf) = 0", "left end must be below"},
  });
  EXPECT_THROW(static_cast<void>(solve(load_problem("wedge-flow"), {.solver = "lm"})), InputError);
}

}  // namespace
}  // namespace emden
