#include <gtest/gtest.h>
#include <nlopt.h>

#include "solvers/optimizers/global/genetic_operators.hpp"
#include "tests/solvers/optimizers/bowl.hpp"

namespace emden {
namespace {

Box cube(std::size_t size, double half) {
  return {std::vector<double>(size, -half), std::vector<double>(size, half)};
}

TEST(PapersMethods, RunTheStatedGenerationsWhateverTheBudget) {
  for (const std::int64_t budget : {100'000, 1'000'000}) {
    Bowl bowl;
    const StageResult ga = run("ga(generations=75)+asa", bowl, budget).stages[0];
    EXPECT_EQ(ga.iterations, 75);
    EXPECT_EQ(ga.evaluations, 240 + 75 * (240 - 12));  // elites are not evaluated again
    const StageResult pso = run("pso(population=240 generations=75)+sqp", bowl, budget).stages[0];
    EXPECT_EQ(pso.iterations, 75);
    EXPECT_EQ(pso.evaluations, 240 + 75 * 240);
  }
}

TEST(PapersMethods, RefinersHavePaperOnesLimits) {
  for (const char* name : {"ga+asa", "pso+sqp"}) {
    const Chain chain = parse_chain(name, StageTable());
    const Options& options = chain.links[1].options;

    EXPECT_EQ(options.choice("gradient"), "differences");
    EXPECT_EQ(options.integer("iterations"), 1200);
    EXPECT_EQ(options.integer("evaluations"), 260'000);
  }
  Bowl bowl;
  const ChainResult result = run("asa(iterations=3)", bowl, 1000);
  EXPECT_EQ(result.iterations, 3);
  EXPECT_EQ(result.stop, Stop::iterations);
}

// The stage withholds the gradient at trials that SLSQP will reject. That must change no step.
TEST(PapersMethods, SlsqpVisitsTheSamePointsAsPlainNlopt) {
  Bowl plain(6, 3);
  std::vector<double> weights = Objective(plain, {}, Seed{1}).start();
  const auto callback = [](unsigned size, const double* point, double* gradient, void* data) {
    Bowl& bowl = *static_cast<Bowl*>(data);
    if (gradient != nullptr) bowl.gradient({point, size}, {gradient, size});
    return bowl.loss({point, size});
  };
  nlopt_opt optimizer = nlopt_create(NLOPT_LD_SLSQP, 6);
  nlopt_set_min_objective(optimizer, callback, &plain);
  nlopt_set_lower_bounds1(optimizer, -20);
  nlopt_set_upper_bounds1(optimizer, 20);
  nlopt_set_stopval(optimizer, 1e-12);
  double loss = 0;
  nlopt_optimize(optimizer, weights.data(), &loss);
  nlopt_destroy(optimizer);
  plain.history.erase(std::unique(plain.history.begin(), plain.history.end()), plain.history.end());

  Bowl ours(6, 3);
  (void)run("slsqp(target=1e-12 resume=false)", ours, 100'000);
  EXPECT_EQ(ours.history, plain.history);
  EXPECT_FALSE(std::ranges::is_sorted(ours.history, std::greater())) << "no trial was rejected";
}

TEST(GeneticOperators, PaperOnesGenerationHas12Elites182ChildrenAnd46Mutants) {
  const Brood brood = divide_generation(240, 0.05, 0.8);
  EXPECT_EQ(brood.elites, 12);
  EXPECT_EQ(brood.crossed, 182);
  EXPECT_EQ(brood.mutants, 46);
}

TEST(GeneticOperators, CrossoverOvershootsTheBetterParentOrElseBlends) {
  Random random(1);
  const std::vector<double> better{1, 0.5};
  const std::vector<double> worse{0, 0};
  std::vector<double> blend(2);
  heuristic_crossover(better, worse, 1.2, cube(2, 2), random, blend);
  EXPECT_EQ(blend, (std::vector{1.2, 0.6}));
  heuristic_crossover(better, worse, 1.2, cube(2, 1), random, blend);
  EXPECT_GT(blend[0], 0);
  EXPECT_LT(blend[0], 1);
  EXPECT_EQ(blend[1], blend[0] / 2);
}

TEST(GeneticOperators, MutationMovesOnTheMeshAndStaysFeasible) {
  // With a step of 1/16, p is 4: whole multiples of 1/16, the largest exactly 4/16.
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    double largest = 0;
    for (const double move : feasible_mutation(std::vector(5, 0.0), 1.0 / 16, cube(5, 1), random)) {
      EXPECT_EQ(16 * move, std::round(16 * move));
      largest = std::max(largest, std::abs(move));
    }
    EXPECT_EQ(largest, 0.25);
    const std::vector<double> corner{1, -1, 1};
    const std::vector<double> child = feasible_mutation(corner, 0.25, cube(3, 1), random);
    EXPECT_NE(child, corner);
    for (const double weight : child) EXPECT_LE(std::abs(weight), 1);
  }
  const std::vector<double> trapped(3, 0.0);
  EXPECT_EQ(feasible_mutation(trapped, 1, cube(3, 0.5), random), trapped);
}

TEST(GeneticOperators, TheStepQuadruplesOrQuartersWithinItsLimits) {
  EXPECT_EQ(adapt_step(1.0 / 16, true), 0.25);
  EXPECT_EQ(adapt_step(1.0 / 16, false), 1.0 / 64);
  EXPECT_EQ(adapt_step(1, true), 1);
  EXPECT_EQ(adapt_step(0x1p-26, false), std::sqrt(std::numeric_limits<double>::epsilon()));
}

}  // namespace
}  // namespace emden
