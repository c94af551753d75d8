#include <algorithm>
#include <numeric>
#include <pagmo/population.hpp>
#include <utility>

#include "solvers/optimizers/global/evolution.hpp"
#include "solvers/optimizers/global/genetic_operators.hpp"
#include "solvers/optimizers/global/global_stages.hpp"

namespace emden {
namespace {

/// Paper 1's GA as a pagmo user-defined algorithm: uniform selection, which ignores fitness,
/// heuristic crossover, adaptive feasible mutation and elitism.
struct PaperGenetic {
  unsigned generations = 0;
  Brood brood{};
  double ratio = 0;
  std::int64_t stall_limit = 0;
  mutable Random random{0};  // pagmo's algorithms continue their stream from call to call

  [[nodiscard]] pagmo::population evolve(pagmo::population population) const {
    const Box box{population.get_problem().get_lb(), population.get_problem().get_ub()};
    double step = 1;
    std::int64_t stalled = 0;
    for (unsigned generation = 0; generation < generations && stalled < stall_limit; ++generation) {
      const double before = population.champion_f()[0];
      const std::vector<pagmo::vector_double> children = breed(population, step, box);
      const std::vector<std::size_t> ranking = ranked(population);
      for (std::size_t i = 0; i < children.size(); ++i) {
        population.set_x(ranking[brood.elites + i], children[i]);
      }
      const bool improved = population.champion_f()[0] < before;
      stalled = improved ? 0 : stalled + 1;
      if (generation > 0) step = adapt_step(step, improved);
    }
    return population;
  }

  [[nodiscard]] std::vector<pagmo::vector_double> breed(const pagmo::population& parents,
                                                        double step, const Box& box) const {
    const auto& members = parents.get_x();
    const auto& losses = parents.get_f();
    std::vector<pagmo::vector_double> children;
    for (std::size_t i = 0; i < brood.crossed; ++i) {
      std::size_t better = random.below(members.size());
      std::size_t worse = random.below(members.size());
      if (losses[worse][0] < losses[better][0]) std::swap(better, worse);
      children.push_back(heuristic_crossover(members[better], members[worse], ratio, box, random));
    }
    for (std::size_t i = 0; i < brood.mutants; ++i) {
      children.push_back(
          feasible_mutation(members[random.below(members.size())], step, box, random));
    }
    return children;
  }

  static std::vector<std::size_t> ranked(const pagmo::population& population) {
    std::vector<std::size_t> order(population.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return population.get_f()[i][0]; });
    return order;
  }
};

Brood brood_of(const EvolutionSetup& setup) {
  return divide_generation(setup.population, setup.options.number("elite"),
                           setup.options.number("crossover"));
}

}  // namespace

Stage genetic_stage() {
  const auto make = [](const EvolutionSetup& setup) {
    return evolve_with(PaperGenetic{setup.generations, brood_of(setup),
                                    setup.options.number("ratio"), setup.options.integer("stall"),
                                    Random(setup.seed)});
  };
  const auto cost = [](const EvolutionSetup& setup) {
    return static_cast<std::int64_t>(setup.population - brood_of(setup).elites);
  };
  return evolution_stage(
      {"ga",
       "paper 1's genetic algorithm, with MATLAB's operators",
       2,
       240,
       {Option::number("elite", 0.05, 0, 1, "part of the population that survives unchanged"),
        Option::number("crossover", 0.8, 0, 1, "part of the rest that crossover makes"),
        Option::number("ratio", 1.2, 0, 10, "how far a child lies from the worse parent"),
        Option::integer("stall", 100, 1, 1e9,
                        "generations without improvement that end a fixed count early")},
       make,
       cost});
}

}  // namespace emden
