#include <boost/math/tools/minima.hpp>

#include "problems/files/registry.hpp"
#include "suite/solve/follow.hpp"
#include "suite/solve/tabulate.hpp"
#include "tests/support/numbers.hpp"

namespace emden {
namespace {

// Bratu's parameter, for the solution with this peak.
double bratu_for(double peak) {
  return 8 * std::pow(std::acosh(std::exp(peak / 2)), 2) * std::exp(-peak);
}

double bratu_fold() {
  return -boost::math::tools::brent_find_minima([](double peak) { return -bratu_for(peak); }, 0.5,
                                                2.0, 40)
              .second;
}

std::vector<NamedNumber> folds_of(const FollowResult& branch) {
  EXPECT_TRUE(branch.verdict.solved) << branch.verdict.reason;
  std::vector<NamedNumber> folds;
  for (const FollowResult::Point& point : branch.points)
    if (point.is_fold) folds.push_back(point.parameter);
  return folds;
}

TEST(Follow, GoesRoundBratusFoldAndBack) {
  const FollowResult branch = follow(load_problem("bratu"), {"lambda", 1, 5});
  ASSERT_EQ(folds_of(branch).size(), 1);
  expect_number(folds_of(branch)[0], bratu_fold());
  EXPECT_EQ(branch.end, BranchEnd::interval);
  EXPECT_NEAR(branch.points.back().parameter.value, 1, 1e-12);
  double last = 0;
  for (const FollowResult::Point& point : branch.points) {
    EXPECT_LT(std::exchange(last, point.numbers[0].value), point.numbers[0].value);
    EXPECT_NEAR(bratu_for(point.numbers[0].value), point.parameter.value, 1e-7);
  }
  EXPECT_EQ(follow(load_problem("bratu"), {"lam", 0, 1e6}).end, BranchEnd::asymptote);
  EXPECT_TRUE(folds_of(follow(load_problem("bratu"), {"lam", 0, 3.5138})).empty());
}

TEST(Follow, MeetsFoldsInOrderAndStopsAtTheLastAskedFor) {
  // y = c (1 - x^2), with a = c^3 - w c, has its folds at c^2 = w/3.
  for (const double width : {1.0, 1e-2, 1e-3}) {
    const Problem cubic = Case{"0, 1", "-y'' = a + (2 + w)*y(0) - y(0)^3", "y'(0) = 0; y(1) = 0",
                               "", fmt::format("parameters: {{a: 0, w: {}}}", width)}
                              .problem();
    const std::vector<NamedNumber> folds = folds_of(follow(cubic, {"a", -1, 1}));
    ASSERT_EQ(folds.size(), 2) << width;
    expect_number(folds[0], 2 * std::pow(width / 3, 1.5), 1e-9);
    expect_number(folds[1], -2 * std::pow(width / 3, 1.5), 1e-9);
  }
  const FollowResult spiral = follow(load_problem("bratu-sphere"), {"lambda", 0.5, 4, 2});
  EXPECT_EQ(spiral.end, BranchEnd::folds);
  EXPECT_EQ(folds_of(spiral).size(), 2);
  EXPECT_TRUE(spiral.points.back().is_fold);
}

TEST(Follow, TakesInfiniteDomainsAndMovingEnds) {
  const FollowResult sheet = follow(load_problem("shrinking-sheet"), {"s", 3, 1});
  ASSERT_EQ(folds_of(sheet).size(), 1);
  expect_number(folds_of(sheet)[0], std::sqrt(2));
  for (const FollowResult::Point& point : sheet.points) {
    const double stress = point.numbers[0].value;
    EXPECT_NEAR(stress + 0.5 / stress, point.parameter.value, 1e-6);
  }
  const Problem slab =
      Case{"0, L", "y'' + exp(y) = 0", "y(0) = 0; y(L) = 0", "", "parameters: {L: 1}"}.problem();
  expect_number(folds_of(follow(slab, {"L", 1, 3, 1})).at(0), std::sqrt(bratu_fold()));
  const FollowResult stars = follow(load_problem("polytrope-radius"), {"n", 0.5, 1});
  EXPECT_TRUE(folds_of(stars).empty());
  expect_number(stars.points.back().numbers[0], std::acos(-1));
}

TEST(Follow, SaysWhyItCannot) {
  EXPECT_THAT(follow(load_problem("bratu"), {"lam", 4, 5}).verdict.reason,
              testing::HasSubstr("at lam = 4, no solution was found"));
  const FollowResult lost = follow(
      Case{"0, 1", "y' = a*y^2", "y(0) = 1", "", "parameters: {a: 0}"}.problem(), {"a", 0, 2});
  EXPECT_TRUE(lost.folds().empty());
  EXPECT_NEAR(lost.points.back().parameter.value, 1, 1e-3);
  // Its reversed flow runs off to infinity as beta returns to 0.
  EXPECT_EQ(follow(load_problem("wedge-flow"), {"beta", 1, -1}).folds().size(), 1);
  for (const auto& [name, parameter] :
       {std::pair{"bratu", "mu"}, {"polytrope-radius", "R"}, {"mathieu", "q"}})
    EXPECT_THROW(static_cast<void>(follow(load_problem(name), {parameter, 1, 2})), InputError)
        << name;
}

TEST(ParameterTable, StaysOnTheBranchOfItsFirstRow) {
  // The guess leads to the upper branch only at the first value.
  const Problem upper =
      Case{"0, 1", "y'' + a*exp(y) = 0", "y(0) = 0; y(1) = 0", "",
           "parameters: {a: 1}\nguess: if(a < 1.5, 16, 0)*x*(1 - x)\noutputs: {peak: y(0.5)}"}
          .problem();
  const ParameterTable table = tabulate(upper, {{"a", {1, 2, 3.5, 3.6, 0.01}}});
  for (const ParameterTable::Row& row : table.rows) {
    if (row.values[0] == 3.6) continue;
    ASSERT_TRUE(row.result.verdict.solved) << row.result.verdict.reason;
    EXPECT_GT(row.result.number("peak").value, 1.187);
    EXPECT_NEAR(bratu_for(row.result.number("peak").value), row.values[0], 1e-7);
  }
  EXPECT_EQ(table.rows[3].result.verdict.status, Status::turns_back);
  EXPECT_NEAR(table.rows[3].result.verdict.parameter, bratu_fold(), 1e-7);
  EXPECT_FALSE(table.solved());
}

TEST(ParameterTable, DoesNotJumpAcrossAFold) {
  const Problem slab = load_problem("ignition-extinction");
  for (const std::vector<double>& values :
       {std::vector{6.0, 5.0, 4.0, 3.0}, {6, 1}, {1, 2, 3, 4, 5}})
    EXPECT_EQ(tabulate(slab, {{"lambda", values}}).rows.back().result.verdict.status,
              Status::turns_back)
        << values.back();
  EXPECT_TRUE(tabulate(slab, {{"lambda", {4, 6}}, {"eps", {0.2, 0.19}}})
                  .rows.back()
                  .result.numbers.empty());
}

TEST(ParameterTable, HasEveryCombinationAndCostsLessThanItsRowsApart) {
  const ParameterTable table = tabulate(load_problem("shrinking-sheet"),
                                        {{"M", {0.25, 0.5, 2}}, {"s", {2, 2.1, 2.2, 2.3, 5}}});
  ASSERT_EQ(table.rows.size(), 15);
  for (const auto& [values, result] : table.rows)
    expect_number(result.number("skin_friction"),
                  values[1] / 2 + std::sqrt(values[1] * values[1] / 4 - 1 + values[0]));
  EXPECT_EQ(table.rows[6].values, (std::vector{0.5, 2.1}));
  EXPECT_LT(2 * table.rows[3].result.evaluations,
            solve(load_problem("shrinking-sheet[M=0.25 s=2.3]")).evaluations);
}

TEST(ParameterTable, TakesEigenproblemsAndParametersThatFollowOthers) {
  const ParameterTable wells =
      tabulate(load_problem("poschl-teller"), {{"nu", {2.5, 3.5}}}, {.modes = 2});
  expect_number(wells.rows[1].result.modes.at(1).numbers[0], -6.25);
  const ParameterTable rates =
      tabulate(Case{"0, L", "y' = k*y", "y(0) = 1", "", "parameters: {L: 1, k: 2/L}"}.problem(),
               {{"L", {1, 7}}});
  expect_number(rates.rows[1].result.number("max |y|"), std::exp(2));
  // What grows for ever has no largest value.
  const ParameterTable ramps = tabulate(
      Case{"0, inf", "y'' + y' = a", "y(0) = 0; y'(0) = 0", "", "parameters: {a: 1}"}.problem(),
      {{"a", {3}}});
  expect_number(ramps.rows[0].result.number("max |y''|"), 3);
}

}  // namespace
}  // namespace emden
