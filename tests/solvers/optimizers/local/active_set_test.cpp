#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <Eigen/Dense>

#include "solvers/optimizers/local/box_quasi_newton.hpp"
#include "tests/solvers/optimizers/bowl.hpp"

namespace emden {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

VectorXd random_vector(Random& random, Eigen::Index size, double low, double high) {
  VectorXd values(size);
  for (double& value : values) value = random.uniform(low, high);
  return values;
}

// The minimum of g'd + d'Bd/2 in a box, by coordinate descent.
VectorXd box_minimum(const MatrixXd& hessian, const VectorXd& gradient, const VectorXd& low,
                     const VectorXd& high) {
  VectorXd step = VectorXd::Zero(gradient.size());
  for (int sweep = 0; sweep < 5000; ++sweep) {
    for (Eigen::Index j = 0; j < step.size(); ++j)
      step[j] = std::clamp(step[j] - (gradient[j] + hessian.row(j).dot(step)) / hessian(j, j),
                           low[j], high[j]);
  }
  return step;
}

// The textbook's update of the Hessian itself, with Powell's damping.
void damped_bfgs(MatrixXd& hessian, const VectorXd& step, VectorXd change) {
  const VectorXd expected = hessian * step;
  const double curvature = step.dot(expected);
  if (step.dot(change) < 0.2 * curvature) {
    const double share = 0.8 * curvature / (curvature - step.dot(change));
    change = share * change + (1 - share) * expected;
  }
  hessian +=
      change * change.transpose() / step.dot(change) - expected * expected.transpose() / curvature;
}

TEST(BoxQuasiNewton, StepsToTheMinimumOfTheTextbookModelInItsBox) {
  Random random(1);
  int held = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const Eigen::Index size = 1 + trial % 6;
    BoxQuasiNewton model(size);
    MatrixXd hessian = MatrixXd::Identity(size, size);
    for (int iteration = 0; iteration < 4; ++iteration) {
      const VectorXd gradient = random_vector(random, size, -1, 1);
      // Some weights start at a bound.
      const VectorXd low = random_vector(random, size, -1, 0.3).cwiseMin(0);
      const VectorXd high = random_vector(random, size, 0.01, 1);
      const VectorXd step = model.step(gradient, low, high);
      ASSERT_LT((step - box_minimum(hessian, gradient, low, high)).norm(), 1e-8) << trial;
      held +=
          static_cast<int>((step.array() == low.array() || step.array() == high.array()).count());
      if (step.isZero()) break;
      const VectorXd change = step + 0.5 * step.norm() * random_vector(random, size, -1, 1);
      const double sign = iteration == 1 ? -1 : 1;  // calls for damping
      model.update(0.5, sign * change);
      damped_bfgs(hessian, 0.5 * step, sign * change);
    }
  }
  EXPECT_GT(held, 50);
}

TEST(ActiveSet, EndsOnTheBoundsWhereSlsqpDoesByAnotherPath) {
  const StageTable table;
  const Limits limits{.budget = 20'000, .range = 1, .bound = 2};
  Bowl ours(6, 2.1);
  Bowl theirs(6, 2.1);
  const ChainResult asa =
      run_chain(parse_chain("asa(gradient=exact)", table), ours, limits, Seed{1});
  const ChainResult slsqp = run_chain(parse_chain("slsqp", table), theirs, limits, Seed{1});
  EXPECT_THAT(asa.weights, testing::Pointwise(testing::DoubleNear(1e-7), slsqp.weights));
  EXPECT_THAT(asa.weights, testing::Contains(2));
  EXPECT_NE(ours.history, theirs.history);
}

TEST(ActiveSet, CentralDifferencesGetFurtherThanForwardOnes) {
  Bowl bowl;
  // A forward difference errs by about 1e-8, and a central one by 1e-11.
  EXPECT_GT(run("asa(target=0 ftol=0 xtol=0 resume=false)", bowl, 100'000).loss, 1e-19);
  EXPECT_LT(run("asa(gradient=central target=0 ftol=0 xtol=0)", bowl, 100'000).loss, 1e-20);
}

}  // namespace
}  // namespace emden
