#include <gtest/gtest.h>

#include <cmath>
#include <emden/emden.hpp>
#include <pagmo/algorithms/de.hpp>
#include <pagmo/utils/gradients_and_hessians.hpp>

namespace {

emden::Problem decay() {
  return emden::parse_problem(
      "domain: [0, 1]\nequation: y' + y = 0\nconditions: [y(0) = 1]\nexact: exp(-x)", "decay");
}

TEST(Library, SolvesAProblemAndEvaluatesItsDerivative) {
  const emden::SolveResult result = emden::solve(decay());
  EXPECT_TRUE(result.verdict.solved);
  EXPECT_NEAR(result.solution.evaluate(0, std::vector{0.5}, 1)[0], -std::exp(-0.5), 1e-5);
}

TEST(Library, APagmoProblemHasThePapersLossAndItsGradient) {
  const pagmo::problem problem = emden::pagmo_problem(emden::Loss(decay(), {"tanh", 1, 2}));
  // y = 2 tanh(x) at x = 1/2 and 1, where y' + y = 2 (1 - t^2 + t); the condition misses by 1.
  const auto residual = [](double t) { return 2 * (1 - t * t + t); };
  const double loss =
      (std::pow(residual(std::tanh(0.5)), 2) + std::pow(residual(std::tanh(1.0)), 2)) / 2 + 1;
  const pagmo::vector_double weights{2, 1, 0};
  EXPECT_NEAR(problem.fitness(weights)[0], loss, 1e-13);

  const auto differences = pagmo::estimate_gradient_h(
      [&](const auto& at) { return problem.fitness(at); }, weights, 1e-3);
  for (int j = 0; j < 3; ++j) EXPECT_NEAR(problem.gradient(weights)[j], differences[j], 1e-9);
}

TEST(Library, WeightsFromPagmoGiveASolution) {
  const emden::Loss loss(decay(), {"tanh", 2, 10}, 3);
  const pagmo::population found = pagmo::de(500, 0.8, 0.9, 2, 0, 0, 1)
                                      .evolve(pagmo::population(emden::pagmo_problem(loss), 30, 1));
  const std::vector x{0.5};
  EXPECT_NEAR(loss.solution(found.champion_x()).evaluate(0, x)[0], std::exp(-0.5), 1e-2);
  EXPECT_THROW(static_cast<void>(loss.solution(x)), std::invalid_argument);
}

TEST(Library, ErrorsCrossTheLibrarysBoundaryWithTheirType) {
  EXPECT_THROW(static_cast<void>(emden::load_problem("nothing")), emden::InputError);
}

TEST(Library, APagmoAlgorithmsOptionsArePartOfItsIdentity) {
  const auto spec = [](double f, unsigned seed) {
    emden::StageTable stages;
    stages.add(emden::pagmo_stage("mine", pagmo::algorithm(pagmo::de(9, f, 0.9, 2, 0, 0, seed))));
    emden::StudyPlan plan;
    plan.problems = {"ho-nsdm-1"};
    plan.solvers = {"mine"};
    const emden::Study study = emden::make_study(plan, stages);
    return study.spec(study.series[0]);
  };
  EXPECT_EQ(spec(0.8, 1), spec(0.8, 2));
  EXPECT_NE(spec(0.8, 1), spec(0.7, 1));
}

}  // namespace
