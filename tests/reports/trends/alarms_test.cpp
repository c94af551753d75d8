#include "reports/trends/alarms.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/seed.hpp"

namespace emden {
namespace {

using History = std::vector<HistoryEntry>;

History history_of(const std::vector<double>& values, Quantity quantity = Quantity::time,
                   double uncertainty = 0.01) {
  History history;
  for (const double value : values)
    history.push_back(
        {"", "", "", "machine", false, 1e-6, {{"work", quantity, value, uncertainty}}});
  return history;
}

// One character for each entry: ! regressed, + improved.
std::string verdicts(const History& history) {
  const std::vector<Trend> trends = find_trends(history, "machine");
  std::string text;
  for (const TrendPoint& point : trends.at(0).points)
    text += std::string_view("..+!").at(static_cast<std::size_t>(point.change));
  return text;
}

std::size_t last_change_began(const History& history) {
  return find_trends(history, "machine").at(0).points.back().began;
}

TEST(Alarms, NeedBothSizeAndSignificance) {
  EXPECT_EQ(verdicts(history_of({1, 1.2})), ".!");
  EXPECT_EQ(verdicts(history_of({1, 1.08}, Quantity::time, 0)), "..");
  EXPECT_EQ(verdicts(history_of({1, 1.2}, Quantity::time, 0.05)), "..");
}

TEST(Alarms, StandUntilFixedAndNameTheFirstSlowEntry) {
  const History history = history_of({1, 1.01, 0.99, 1.2, 1.2, 1.21, 1.2, 1.19, 1.2, 1.2});
  EXPECT_EQ(verdicts(history), "...!!!!!!!");
  EXPECT_EQ(last_change_began(history), 3);
  EXPECT_EQ(verdicts(history_of({1, 1.2, 1})), ".!.");
}

TEST(Alarms, CatchADriftOfHalfAPerCentANight) {
  std::vector<double> values(10, 1);
  while (values.size() < 30) values.push_back(values.back() * 1.005);
  const History history = history_of(values);
  EXPECT_EQ(verdicts(history), std::string(29, '.') + '!');
  EXPECT_EQ(last_change_began(history), 16);
}

TEST(Alarms, DefendAnImprovementOnceItHasLasted) {
  EXPECT_EQ(verdicts(history_of({1, 1, 1, 1, 1, 0.5, 1})), ".....+.");
  EXPECT_EQ(verdicts(history_of({1, 1, 1, 1, 1, 0.5, 0.5, 0.5, 0.5, 1})), ".....+++.!");
}

TEST(Alarms, StartAgainFromAnAcceptedEntry) {
  History history = history_of({1, 1, 1.5, 1.5, 1.5, 1.8});
  history[3].accepted = true;
  EXPECT_EQ(verdicts(history), "..!!.!");
  EXPECT_EQ(last_change_began(history), 5);
}

TEST(Alarms, KeepTheTimesOfMachinesApart) {
  History history = history_of({0.1, 1, 0.1, 1});
  history[0].machine = history[2].machine = "a faster one";
  EXPECT_EQ(verdicts(history), "..");
}

TEST(Alarms, CompareQualityAcrossMachines) {
  for (const Quantity quantity : {Quantity::error, Quantity::success, Quantity::evaluations}) {
    History history = history_of({0.1, quantity == Quantity::success ? 0.02 : 100}, quantity);
    history[0].machine = "another";
    EXPECT_EQ(verdicts(history), ".!");
    EXPECT_EQ(count_regressions(history), 1);
  }
}

TEST(Alarms, TakeAChangeAsAcceptedOnEveryMachine) {
  for (const Quantity quantity : {Quantity::time, Quantity::evaluations}) {
    History history = history_of({1, 1, 2, 2, 3}, quantity);
    history[2].machine = "another";
    history[2].accepted = true;
    EXPECT_EQ(verdicts(history), quantity == Quantity::time ? "...!" : "..!.!");
  }
}

TEST(Alarms, AllowForARunThatWasDisturbedThroughout) {
  History history = history_of({1, 1.2, 2});
  history[1].reference_seconds = history[2].reference_seconds = 1.5e-6;
  EXPECT_EQ(verdicts(history), "..!");
}

TEST(Alarms, WatchQualityInTheRightDirection) {
  EXPECT_EQ(verdicts(history_of({1e-8, 2e-8, 1.5e-7}, Quantity::error, 0.2)), "..!");
  EXPECT_EQ(verdicts(history_of({0.9, 1, 0.5, 0}, Quantity::success, 0.05)), "..!!");
}

TEST(Alarms, StayQuietThroughThreeYearsOfNoise) {
  Random random(1);
  std::vector<double> values(1000);
  for (double& value : values) value = std::exp(random.uniform(-0.04, 0.04));
  EXPECT_EQ(verdicts(history_of(values)).find('!'), std::string::npos);
}

}  // namespace
}  // namespace emden
