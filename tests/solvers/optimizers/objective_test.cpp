#include "solvers/optimizers/objective.hpp"

#include <gtest/gtest.h>

#include "tests/solvers/optimizers/bowl.hpp"

namespace emden {
namespace {

TEST(Objective, ChargesTheStatedPricesAndNothingForARefusedCall) {
  Bowl bowl(3);
  Objective objective(bowl, {.budget = 15}, Seed{1});
  const std::vector<double> point = objective.start();
  std::vector<double> values(3);
  std::vector<double> jacobian(9);
  const double loss = objective.loss(point);
  EXPECT_DOUBLE_EQ(objective.residuals(point, values), loss);
  EXPECT_DOUBLE_EQ(objective.jacobian(point, values, jacobian), loss);
  EXPECT_DOUBLE_EQ(objective.gradient(point, values), loss);
  objective.difference_gradient(point, loss, values);
  EXPECT_EQ(objective.evaluations(), 1 + 1 + 4 + 4 + 3);

  EXPECT_THROW(objective.gradient(point, values), BudgetSpent);
  EXPECT_THROW(objective.difference_gradient(point, loss, values), BudgetSpent);
  EXPECT_EQ(objective.remaining(), 2);
  EXPECT_EQ(bowl.bill, 13);
}

TEST(Objective, DifferencesMatchTheGradientAndStepInwardAtABound) {
  Bowl bowl(4);
  Objective objective(bowl, {.bound = 2}, Seed{1});
  const std::vector<double> point{2, -2, 0, 0.7};
  std::vector<double> exact(4);
  std::vector<double> differences(4);
  objective.difference_gradient(point, objective.gradient(point, exact), differences);
  // The error is about sqrt(eps) times the loss and its curvature, which are below 1000 here.
  for (std::size_t j = 0; j < 4; ++j) EXPECT_NEAR(differences[j], exact[j], 5e-5);
  EXPECT_LE(bowl.farthest, 2);
}

TEST(Objective, APointOutsideTheBoundsNeverWins) {
  Bowl bowl(2, 3);
  Objective objective(bowl, {.bound = 2}, Seed{1});
  objective.loss(std::vector{1.0, 1.0});
  EXPECT_EQ(objective.loss(std::vector{3.0, 3.0}), 0);
  EXPECT_EQ(objective.best().weights, (std::vector{1.0, 1.0}));
}

TEST(Objective, HidesNonFiniteValuesFromOptimizers) {
  Bowl bowl(2);
  bowl.poisoned = [](auto) { return true; };
  Objective objective(bowl, {}, Seed{1});
  std::vector<double> gradient(2, 1);
  EXPECT_EQ(objective.gradient(objective.start(), gradient), penalty_loss);
  EXPECT_EQ(gradient, (std::vector{0.0, 0.0}));
}

TEST(Objective, RefusesWrongSizesAndLimits) {
  Bowl bowl(2);
  Objective objective(bowl, {}, Seed{1});
  std::vector<double> three(3);
  EXPECT_THROW(objective.loss(three), std::invalid_argument);
  EXPECT_THROW(objective.gradient(objective.start(), three), std::invalid_argument);
  EXPECT_EQ(objective.evaluations(), 0);
  EXPECT_THROW(Objective(bowl, {.budget = 0}, Seed{1}), InputError);
  EXPECT_THROW(Objective(bowl, {.range = 0}, Seed{1}), InputError);
  EXPECT_THROW(Objective(bowl, {.bound = std::nan("")}, Seed{1}), InputError);
}

TEST(Objective, CheckpointsGiveTheBestLossAtEveryRoundBudget) {
  Bowl bowl;
  const ChainResult result = run("de", bowl, 5000);
  for (const int budget : {1, 2, 7, 10, 15, 50, 100, 250, 1000, 2000, 3500, 5000}) {
    double stored = 0;
    for (const Checkpoint& checkpoint : result.checkpoints) {
      if (checkpoint.evaluations <= budget) stored = checkpoint.loss;
    }
    EXPECT_EQ(stored, std::ranges::min(std::span(bowl.history).first(budget))) << budget;
  }
  for (const Checkpoint& checkpoint : result.checkpoints) {
    EXPECT_EQ(checkpoint.loss, bowl.history[checkpoint.evaluations - 1]);
    EXPECT_EQ(checkpoint.loss, bowl.value(checkpoint.weights));
  }
  EXPECT_EQ(result.checkpoints.back().weights, result.weights);
}

}  // namespace
}  // namespace emden
