#include <numbers>

#include "core/seed.hpp"
#include "problems/files/registry.hpp"
#include "tests/support/numbers.hpp"

namespace emden {
namespace {

using std::numbers::pi;

TEST(FreeEnd, GivesPolytropesTheirRadiusAndMass) {
  expect_numbers(load_problem("polytrope-radius[n=0]"),
                 {{"R", std::sqrt(6)}, {"mass", 2 * std::sqrt(6)}, {"concentration", 1}});
  // The first value, 5, is nearer to the second zero.
  expect_numbers(load_problem("polytrope-radius[n=1]"),
                 {{"R", pi}, {"mass", pi}, {"concentration", pi * pi / 3}});
  // Horedt, Polytropes (2004).
  expect_numbers(load_problem("polytrope-radius[n=1.5]"), {{"R", 3.65375374}}, 1e-8);
  expect_numbers(load_problem("polytrope-radius[n=4.5]"), {{"R", 31.8364632}}, 1e-8);
}

TEST(FreeEnd, WhiteDwarfsTendToChandrasekharsMass) {
  const double planck_mass = std::sqrt(6.62607015e-34 / (2 * pi) * 299792458 / 6.6743e-11);
  const double limit = 2.01823595 * std::sqrt(3 * pi) / 2 * std::pow(planck_mass, 3) /
                       std::pow(2 * 1.6605390666e-27, 2) / 1.98841e30;
  expect_numbers(load_problem("white-dwarf[xc=1e5]"), {{"solar_masses", limit}}, 1e-8);
}

TEST(FreeEnd, IsTheFirstPointThatMeetsItsCondition) {
  const auto ends_at = [](const std::string& equation, const std::string& conditions,
                          const std::string& more, double end) {
    expect_numbers(Case{"0, T", equation, conditions, "", "free: {T: 5}\n" + more}.problem(),
                   {{"T", end}});
  };
  ends_at("y'' = -10", "y(0) = 0; y'(0) = 7; y(T) = 0", "", 1.4);
  ends_at("y'' = -10", "y(0) = 0; y'(0) = 0.01; y(T) = 0", "", 0.002);
  ends_at("y'' = -y", "y(0) = 0; y'(0) = 1; y(T) = 0.02", "", std::asin(0.02));
  ends_at("y' = 0", "y(0) = 1.5; y(T) = 1 - sin(20*T)", "", 7 * pi / 120);
  ends_at("y' = -y + delta(x - 0.5)", "y(0) = 1; y(T) = 0.1", "",
          std::log(10 * (1 + std::exp(0.5))));
  ends_at("y' = -y(x - 1)", "y(T) = 0.25", "history: 1", 0.75);
  ends_at("y' = 1", "y(0) = 0; integral(y(s), s, 0, T) = 50", "", 10);
  ends_at("y' = 1", "y(0) = 0; sin(20*y(T)) = 0.5", "", pi / 120);
  ends_at("y' = cos(x) + step(x - 4)", "y(0) = 0; y(T) = 1", "", pi / 2);
  ends_at("y' = -y^(1/3)", "y(0) = 1; y(T) = 0", "", 1.5);
  // It dips below 0 for a short while, between any samples.
  ends_at("y'' = 2", "y(0) = 1 - 1e-6; y'(0) = -2; y(T) = 0", "", 1 - 1e-3);
  ends_at("y'' = -y", "y(0) = 1; y'(0) = 0; y(T) = 0", "", pi / 2);
  ends_at("y'' = -y", "y(0) = 1; y'(0) = 0; y(T) = 0", "guess: cos(x)", 3 * pi / 2);
}

TEST(FreeConstants, MatchClosedForms) {
  const std::vector<std::pair<Case, Numbers>> rows{
      {{"a, 2", "y'' = 1", "y(a) = 0; y'(a) = 0; y(2) = 1", "", "free: {a: 0.5}"},
       {{"a", 2 - std::sqrt(2)}}},
      {{"1, 2*L", "y'' = 0", "y(1) = 0; y(2*L) = 6; y'(L + 0.5) = 2", "", "free: {L: 1}"},
       {{"L", 2}}},
      {{"0, 1", "y'' = -x", "y(0) = 0; y(1) = 0; y'(c) = 0", "", "free: {c: 0.4}"},
       {{"c", 1 / std::sqrt(3)}}},
      {{"0, L", "(if(x < 0.5, 1, 3)*y')' = 0", "y(0) = 0; y(L) = 1; y'(0) = 1", "", "free: {L: 1}"},
       {{"L", 2}}},
      {{"0, R", "(x^2*y')' + x^2*y = 0", "y(0) = 1; y'(0) = 0; y(R) = 0", "",
        "free: {R: 2}\nguess: 1 - x/2"},
       {{"R", pi}}},
      {{"0, 1", "y' = rate*y", "y(0) = 1; y(1) = 2", "", "free: {k: 1}\nparameters: {rate: 1/k}"},
       {{"k", 1 / std::log(2)}}},
      {{"0, T", "caputo(y, 0.5) = 1", "y(0) = 0; y(T) = 1", "", "free: {T: 1}\nguess: sqrt(x)"},
       {{"T", pi / 4}}},
      {{"0, 1", "y'' = c", "y(0) = 0; y(1) = 1; y(0.5) = 0.5", "", "free: {c: 1}"}, {{"c", 0}}},
      {{"0, 1", "y' = a + 3*b", "a + b = 1; y(0) = 0; y(1) = 2", "", "free: {a: 1, b: 1}"},
       {{"a", 0.5}}},
  };
  for (const auto& [row, truth] : rows) expect_numbers(row.problem(), truth);
}

TEST(FreeConstants, AHangingChainHasItsLength) {
  const double a = solve(load_problem("hanging-chain")).number("a").value;
  EXPECT_NEAR(2 * a * std::sinh(1 / a), std::sqrt(9 - 1), 1e-9);
}

TEST(FreeConstants, TheSolutionIsAFunctionOfXOnTheDomainThatWasFound) {
  Random random(19);
  for (int trial = 0; trial < 10; ++trial) {
    const double left = random.uniform(-3, 3);
    const double length = random.uniform(0.5, 2.5);
    const SolveResult result =
        solve(Case{fmt::format("{}, R", left), "y'' = -y",
                   fmt::format("y({0}) = 0; y(R) = sin({1}); y'(R) = cos({1})", left, length), "",
                   fmt::format("free: {{R: {}}}", left + length * random.uniform(0.8, 1.2))}
                  .problem());
    ASSERT_TRUE(result.verdict.solved) << result.verdict.reason;
    EXPECT_NEAR(result.solution.domain().axes[0].right, left + length, 1e-9);
    EXPECT_EQ(result.solution.unknowns(), std::vector<std::string>{"y"});
    const double x = left + length / 3;
    for (const auto& [order, truth] :
         {std::pair{0, std::sin(length / 3)}, std::pair{1, std::cos(length / 3)}})
      EXPECT_NEAR(result.solution.evaluate(0, {&x, 1}, order)[0], truth,
                  2 * result.errors.at(0, order, x) + 1e-14);
  }
}

TEST(Outputs, MatchClosedForms) {
  expect_numbers(
      Case{"0, 2*pi", "y'' = -y", "y(0) = 0; y'(0) = 1", "",
           "parameters: {k: 3}\noutputs:\n  slope: k*y'(1)\n  plain: 2*k\n  nothing: y(pi)\n"
           "  area: integral(abs(y(t)), t, 0, 2*pi)\n  above: integral(step(y(t) - 0.5), t, 0, "
           "2*pi)\n"
           "  root: integral(y(t)^1.5*y'(t), t, 0, pi/2)\n  mean: area/(2*pi)\n  level: "
           "integral(y(t), t, 0, 2*pi)"}
          .problem(),
      {{"slope", 3 * std::cos(1)},
       {"plain", 6},
       {"nothing", 0},
       {"area", 4},
       {"above", 2 * pi / 3},
       {"root", 0.4},
       {"mean", 2 / pi},
       {"level", 0}});
  expect_numbers(Case{"0, T", "y'' = -2", "y(0) = 0; y'(0) = 3; y(T) = 0", "",
                      "free: {T: 1}\noutputs:\n  top: y(T/2)\n  early: integral(y(s), s, 0, 1)\n  "
                      "capped: y(min(T/2, 1))"}
                     .problem(),
                 {{"top", 2.25}, {"early", 1.5 - 1.0 / 3}, {"capped", 2}});
}

TEST(Outputs, ASmallOneIsHeldToItsOwnSize) {
  expect_numbers(Case{"0, 1", "y' = y", "y(0) = 1", "", "outputs:\n  rest: y(1) - 2.718"}.problem(),
                 {{"rest", std::numbers::e - 2.718}}, 1e-11);
  expect_numbers(Case{"0, 200", "y' = -y", "y(0) = 1", "",
                      "outputs:\n  late: exp(50)*y(50)\n  all: integral(y(t)*exp(t/2), t, 0, 200)"}
                     .problem(),
                 {{"late", 1}, {"all", 2}});
}

TEST(Outputs, ARatioOfWhatHasDecayedIsRightOrDeclined) {
  const SolveResult result =
      solve(Case{"0, 1", "y'' = 2500*y", "y(0) = 1; y'(1) = 0", "", "outputs: {a: y(0.9)/y(1)}"}
                .problem());
  EXPECT_TRUE(!result.verdict.solved ||
              std::abs(result.number("a").value / std::cosh(5) - 1) < 1e-6);
}

TEST(FreeConstants, WhatDoesNotExistIsDeclined) {
  expect_declined({
      {"0, R", "y'' + 2/x*y' + y^5 = 0", "y(0) = 1; y'(0) = 0; y(R) = 0",
       "y(R) = 0 is not met anywhere", "free: {R: 3}"},
      {"0, 1", "y' = -y", "y(0) = 1", "the output bad has no finite, real value",
       "outputs: {bad: sqrt(y(1) - 1)^2}"},
      {"0, 1", "y' = -y", "y(0) = 1", "lost could not be found",
       "outputs: {lost: (1 - cos(1e-7*y(0)))/1e-14}"},
      {"0, 3", "y' = -sin(x)", "y(0) = 1", "wild", "outputs:\n  wild: integral(1/y(t)^2, t, 0, 3)"},
      {"0, T", "y' = -1", "y(0) = 1; y(T) = 0", "the output far has no",
       "free: {T: 3}\noutputs: {far: y(2)}"},
  });
  // The only solution has its ends the wrong way round.
  EXPECT_FALSE(
      solve(Case{"0, L", "y'' = 0", "y(0) = 0; y'(L) = 1; y(L) = -1", "", "free: {L: 1}"}.problem())
          .verdict.solved);
}

TEST(FreeConstants, RunningOutIsNotTakenForAFactAboutTheProblem) {
  for (const char* name :
       {"polytrope-radius", "thomas-fermi-atom", "school-influenza", "hydrogen"}) {
    for (const std::int64_t budget : {5, 50})
      EXPECT_EQ(solve(load_problem(name), {.budget = budget}).verdict.status,
                Status::out_of_evaluations)
          << name;
    EXPECT_THAT(solve(load_problem(name), {.effort = 1e-3}).verdict.status,
                testing::AnyOf(Status::out_of_work, Status::solved))
        << name;
  }
}

TEST(FreeConstants, BadInputIsRefusedWithItsPlace) {
  expect_refused({
      {"0, R", "y'' = -y", "y(0) = 1; y(R) = 0",
       "the equations need 2, and the free constant one more, but there are 2", "free: {R: 2}"},
      {"0, 1", "y' = y", "y(0) = 1; y(1) = 2", "k appears in no equation", "free: {k: 2}"},
      {"0, 1", "y' = k", "y(0) = 1; y(1) = 2", "needs a rough first value", "free: [k]"},
      {"0, 1", "y' = k", "y(0) = 1; y(1) = 2", "already in use",
       "free: {k: 1}\nparameters: {k: 2}"},
      {"0, 1", "y' = k", "y(0) = 1; y(1) = 2", "already in use",
       "free: {k: 1}\noutputs: {k: y(0)}"},
      {"0, 1", "y' = k", "y(0) = 1; y(1) = 2", "'exact' cannot hold a free constant",
       "free: {k: 1}\nexact: k*x"},
      {"0, 1", "y' = 1", "y(0) = 1", "needs the point at which y is taken", "outputs: {a: y}"},
      {"0, 1", "y' = 1", "y(0) = 1", "outside the domain", "outputs: {a: y(2)}"},
      {"0, 1", "y' = 1", "y(0) = 1", "unknown name 'b'", "outputs: {a: b, b: y(0)}"},
  });
}

TEST(FreeConstants, AChainTrainsThemAsWeights) {
  for (const std::string solver : {"train", "train[layers=6x2]", "train[scaling=off]"}) {
    const SolveResult fit = solve(load_problem("inverse-logistic"),
                                  {.solver = solver, .tolerance = 1e-4, .budget = 5000});
    ASSERT_TRUE(fit.verdict.solved) << solver << ": " << fit.verdict.reason;
    EXPECT_NEAR(fit.number("r").value, 1.5, 1e-4);
    EXPECT_NEAR(fit.number("K").value, 4, 4e-4);
  }
  const SolveResult star = solve(load_problem("polytrope-radius[n=0]"),
                                 {.solver = "train", .tolerance = 1e-4, .budget = 5000});
  ASSERT_TRUE(star.verdict.solved) << star.verdict.reason;
  EXPECT_NEAR(star.solution.evaluate(0, std::array{2.0})[0], 1 - 4.0 / 6, 1e-4);
  // Untrained, its constants are off, and are said to be.
  EXPECT_FALSE(
      solve(load_problem("inverse-logistic"), {.solver = "random", .budget = 10}).verdict.solved);
}

}  // namespace
}  // namespace emden
