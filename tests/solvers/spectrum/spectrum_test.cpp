#include <boost/math/quadrature/gauss.hpp>
#include <numbers>

#include "core/seed.hpp"
#include "problems/files/registry.hpp"
#include "tests/support/numbers.hpp"

namespace emden {
namespace {

using std::numbers::pi;

constexpr const char* fixed_ends = "y(0) = 0; y(1) = 0";
constexpr const char* whole_line = "y(-inf) = 0; y(inf) = 0";
constexpr const char* periodic = "y(0) = y(2*pi); y'(0) = y'(2*pi)";

SolveResult modes_of(const Case& row, int count) {
  return solve(row.problem("eigenvalue: E"), {.modes = count});
}

void expect_eigenvalues(const SolveResult& result, const std::vector<double>& truth,
                        double known_to = 1e-13) {
  ASSERT_EQ(result.modes.size(), truth.size()) << result.verdict.reason;
  for (std::size_t k = 0; k < truth.size(); ++k)
    expect_number(result.modes[k].numbers[0], truth[k], known_to);
}

void expect_spectrum(const Case& row, int count, const std::function<double(int)>& of_mode) {
  SCOPED_TRACE(row.equations + ", " + row.conditions);
  std::vector<double> truth;
  for (int k = 1; k <= count; ++k) truth.push_back(of_mode(k));
  const SolveResult result = modes_of(row, count);
  EXPECT_TRUE(result.verdict.solved) << result.verdict.reason;
  expect_eigenvalues(result, truth);
}

double squared(double value) { return value * value; }

// By Newton's method, from McMahon's first term.
double bessel_zero(double order, int k) {
  double x = (k + order / 2 - 0.25) * pi;
  for (int step = 0; step < 20; ++step)
    x -= 1 / (order / x - std::cyl_bessel_j(order + 1, x) / std::cyl_bessel_j(order, x));
  return x;
}

TEST(Spectrum, MatchesClosedFormsOnAnInterval) {
  expect_spectrum({"0, 1", "-y'' = E*y", fixed_ends, ""}, 40,
                  [](int k) { return squared(k * pi); });
  expect_spectrum({"0, 1", "-y'' = E*y", "y'(0) = 0; y'(1) = 0", ""}, 3,
                  [](int k) { return squared((k - 1) * pi); });
  expect_spectrum({"0, 1", "-y'' + 30*y' = E*y", fixed_ends, ""}, 3,
                  [](int k) { return 225 + squared(k * pi); });
  expect_spectrum({"0, 1e-9", "-6e-39*y'' = E*y", "y(0) = 0; y(1e-9) = 0", ""}, 3,
                  [](int k) { return 6e-21 * squared(k * pi); });
  expect_spectrum({"0, 1", "y'''' + E*y'' = 0", "y(0) = y''(0) = 0; y(1) = y''(1) = 0", ""}, 3,
                  [](int k) { return squared(k * pi); });
  expect_spectrum({"0, 1", "u'' = -v; v'' = -E*u", "u(0) = v(0) = 0; u(1) = v(1) = 0", ""}, 3,
                  [](int k) { return std::pow(k * pi, 4); });
  expect_spectrum({"0, 1", "y = E*integral(min(x, t)*y(t), t, 0, 1)", "[]", ""}, 3,
                  [](int k) { return squared((k - 0.5) * pi); });
}

TEST(Spectrum, TakesSingularEnds) {
  for (const double order : {1.0 / 3, 2.0})
    expect_spectrum({"0, 1", fmt::format("-y'' + ({}^2 - 1/4)/x^2*y = E*y", order), fixed_ends, ""},
                    3, [&](int k) { return squared(bessel_zero(order, k)); });
  expect_spectrum({"0, 1", "y'' + y'/x + E*y = 0", "y'(0) = 0; y(1) = 0", ""}, 4,
                  [](int k) { return squared(bessel_zero(0, k)); });
  expect_spectrum({"-1, 1", "-((1 - x^2)*y')' = E*y", "y'(1) = E*y(1)/2; y'(-1) = -E*y(-1)/2", ""},
                  5, [](int k) { return k * (k - 1); });
}

TEST(Spectrum, MatchesClosedFormsOnInfiniteDomains) {
  expect_spectrum({"-inf, inf", "-y'' + x^2*y = E*y", whole_line, ""}, 8,
                  [](int k) { return 2 * k - 1; });
  expect_spectrum({"-inf, inf", "-y'' + (x - 500)^2*y = E*y", whole_line, ""}, 2,
                  [](int k) { return 2 * k - 1; });
  expect_spectrum({"0, inf", "-y''/2 - y/x = E*y", "y(0) = 0; y(inf) = 0", ""}, 8,
                  [](int k) { return -0.5 / (k * k); });
  expect_spectrum({"-inf, inf", "-y'' + 25*(exp(-2*x) - 2*exp(-x))*y = E*y", whole_line, ""}, 5,
                  [](int k) { return -squared(5.5 - k); });
  expect_spectrum({"-inf, inf", "-y'' - 6*delta(x)*y = E*y", whole_line, ""}, 1,
                  [](int) { return -9; });
  // Only just bound.
  expect_spectrum({"-inf, inf", "-y'' - 1e-4*(1 + 1e-4)*sech(x)^2*y = E*y", whole_line, ""}, 1,
                  [](int) { return -1e-8; });
}

TEST(Spectrum, SkipsNoneOfACluster) {
  expect_spectrum({"0, 2*pi", "-y'' = E*y", periodic, ""}, 6,
                  [](int k) { return squared(std::floor(k / 2.0)); });
  // Each clings to one end, in a layer that no first mesh holds.
  expect_spectrum({"0, 1", "-y'' = E*y", "y'(0) = -1000*y(0); y'(1) = 1000*y(1)", ""}, 2,
                  [](int) { return -1e6; });
  // Abramowitz and Stegun's table 20.1, for q = 5: a0, b2, a2, b4 and a4.
  expect_eigenvalues(solve(load_problem("mathieu[q=5]"), {.modes = 5}),
                     {-5.80004602, 2.09946045, 7.44910974, 16.64821994, 17.09658168}, 1e-8);
}

TEST(Spectrum, FindsANarrowWellAnywhere) {
  Random random(3);
  for (int trial = 0; trial < 4; ++trial) {
    // The well l(l + 1) sech^2, with l = 2, and 1e-4 as wide.
    const std::string well =
        fmt::format("-y'' - 6e8*sech(1e4*(x - {}))^2*y = E*y", random.uniform(0.1, 0.9));
    expect_eigenvalues(modes_of({"0, 1", well, fixed_ends, ""}, 2), {-4e8, -1e8}, 1e-11);
  }
}

TEST(Spectrum, ModesAreOrthonormalAndTheirErrorsHold) {
  const SolveResult ring = modes_of({"0, 2*pi", "-y'' = E*y", periodic, ""}, 3);
  for (std::size_t j = 0; j < 3; ++j) {
    for (std::size_t k = 0; k <= j; ++k) {
      const auto product = [&](double x) {
        return ring.modes[j].solution.evaluate(0, {&x, 1})[0] *
               ring.modes[k].solution.evaluate(0, {&x, 1})[0];
      };
      EXPECT_NEAR((boost::math::quadrature::gauss<double, 20>::integrate(product, 0, 2 * pi)),
                  j == k ? 1 : 0, 1e-9);
    }
  }
  const SolveResult atom = solve(load_problem("hydrogen"), {.modes = 2});
  for (const double r : {0.1, 1.0, 5.0, 30.0, 1e4}) {
    EXPECT_NEAR(atom.modes[0].solution.evaluate(0, {&r, 1})[0], 2 * r * std::exp(-r),
                2 * atom.modes[0].errors.at(0, 0, r) + 1e-14);
    EXPECT_NEAR(atom.modes[1].solution.evaluate(0, {&r, 1})[0],
                r * (2 - r) * std::exp(-r / 2) / std::sqrt(8),
                2 * atom.modes[1].errors.at(0, 0, r) + 1e-14);
  }
}

TEST(Spectrum, EachModeHasItsOutputs) {
  Case oscillator{"-inf, inf", "-y'' + x^2*y = E*y", whole_line, "",
                  "outputs:\n  root: sqrt(E)\n  spread: integral(t^2*y(t)^2, t, -inf, inf)"};
  const SolveResult result = modes_of(oscillator, 3);
  ASSERT_TRUE(result.verdict.solved) << result.verdict.reason;
  for (int k = 0; k < 3; ++k) {
    expect_number(result.modes[k].numbers[1], std::sqrt(2 * k + 1));
    expect_number(result.modes[k].numbers[2], k + 0.5);
  }
  // Its two lowest modes are alike to rounding, so neither has a place of its own.
  EXPECT_FALSE(modes_of({"-inf, inf", "-y'' + (x^4 - 20*x^2)*y = E*y", whole_line, "",
                         "outputs:\n  place: integral(t*y(t)^2, t, -inf, inf)"},
                        1)
                   .verdict.solved);
  const SolveResult rigid =
      modes_of({"0, 1", "-y'' = E*y", "y'(0) = 0; y'(1) = 0", "", "outputs: {omega: sqrt(E)}"}, 2);
  ASSERT_TRUE(rigid.verdict.solved) << rigid.verdict.reason;
  expect_number(rigid.modes[0].numbers[1], 0);
  expect_number(rigid.modes[1].numbers[1], pi);
  oscillator.more = "outputs:\n  endless: integral(1 + y(t), t, 0, inf)";
  EXPECT_FALSE(modes_of(oscillator, 1).verdict.solved);
}

TEST(Spectrum, SaysWhenThereAreFewer) {
  expect_eigenvalues(
      modes_of({"-inf, inf", "-y'' + 25*(1 - exp(-x))^2*y = E*y", whole_line, ""}, 6),
      {4.75, 12.75, 18.75, 22.75, 24.75});
  expect_eigenvalues(
      modes_of({"0, 3", "-y'' = E*(delta(x - 1) + delta(x - 2))*y", "y(0) = 0; y(3) = 0", ""}, 3),
      {1, 3});
  const SolveResult well = solve(load_problem("poschl-teller"), {.modes = 7});
  EXPECT_EQ(well.verdict.status, Status::fewer_eigenvalues);
  EXPECT_THAT(well.verdict.reason,
              testing::HasSubstr(
                  "only 5 eigenvalues below the continuous spectrum, which begins near E = 0,"));
  expect_eigenvalues(well, {-20.25, -12.25, -6.25, -2.25, -0.25});
  EXPECT_THAT(
      modes_of({"-inf, inf", "-y'' + 3*y = E*y", whole_line, ""}, 1).verdict.reason,
      testing::HasSubstr("no eigenvalue below the continuous spectrum, which begins near E = 3,"));
  expect_eigenvalues(modes_of({"0, 1", "y = E*integral(x*t*y(t), t, 0, 1)", "[]", ""}, 2), {3});
}

TEST(Spectrum, SaysWhenThereIsNoLowestOrItIsComplex) {
  EXPECT_FALSE(modes_of({"0, inf", "-y''/2 - y/x - 0.01*x*y = E*y", "y(0) = 0; y(inf) = 0", ""}, 1)
                   .verdict.solved);
  EXPECT_NE(modes_of({"0, 1", "-y'' + 100*y' = E*y", fixed_ends, ""}, 4).verdict.status,
            Status::complex_eigenvalues);
  EXPECT_EQ(modes_of({"0, 1", "y'' = E*y", fixed_ends, ""}, 2).verdict.status,
            Status::no_lowest_eigenvalue);
  EXPECT_EQ(modes_of({"0, 1", "-y'' = E*(x - 0.4)*y", fixed_ends, ""}, 2).verdict.status,
            Status::no_lowest_eigenvalue);
  EXPECT_THAT(modes_of({"0, 2*pi", "-y'' + 2*y' = E*y", periodic, ""}, 2).verdict.reason,
              testing::HasSubstr("complex: about 1 +- 2i"));
}

TEST(Spectrum, BadInputIsRefusedWithItsPlace) {
  const std::string named = "eigenvalue: E";
  expect_refused({
      {"0, 1", "-y'' = E*y + y^3", fixed_ends, "must be linear in its unknowns", named},
      {"0, 1", "-y'' = E*sin(y)", fixed_ends, "must be linear in its unknowns", named},
      {"0, 1", "-y'' = E*y + 1", fixed_ends, "must be homogeneous", named},
      {"0, 1", "-y'' = E*y", "y(0) = 0; y(1) = 1", "must be homogeneous", named},
      {"0, 1", "-y'' = E^2*y", fixed_ends, "E must appear linearly", named},
      {"0, 1", "-y'' = k*y", fixed_ends, "E must appear linearly",
       named + "\nparameters: {k: sqrt(E + 1)}"},
      {"0, 1", "-y'' = y", fixed_ends, "E appears in no equation", named},
      {"0, 1", "-y'' = E*y", "y(0) = 0", "needs 2 conditions, and has 1", named},
      {"0, 1", "-y'' = E*y", fixed_ends, "an eigenproblem takes no 'free'",
       named + "\nfree: {k: 1}"},
  });
  EXPECT_THROW(static_cast<void>(solve(load_problem("bratu"), {.modes = 2})), InputError);
}

}  // namespace
}  // namespace emden
