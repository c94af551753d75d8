#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <pagmo/population.hpp>
#include <utility>

#include "solvers/optimizers/global/evolution.hpp"
#include "solvers/optimizers/global/genetic_operators.hpp"
#include "solvers/optimizers/global/global_stages.hpp"

namespace emden {
namespace {

/// The GA as a pagmo user-defined algorithm: uniform selection, which ignores fitness,
/// heuristic crossover, adaptive feasible mutation and elitism.
struct PaperGenetic {
  unsigned generations = 0;
  Brood brood{};
  double ratio = 0;
  std::int64_t stall_limit = 0;
  mutable Random random{0};  // pagmo's algorithms continue their stream from call to call

  using Points = std::vector<pagmo::vector_double>;

  // The members are kept outside the population, whose checks and copies cost as much as breeding.
  [[nodiscard]] pagmo::population evolve(pagmo::population population) const {
    const pagmo::problem& problem = population.get_problem();
    const Box box{problem.get_lb(), problem.get_ub()};
    Points members = population.get_x();
    Points children(members.begin() + static_cast<std::ptrdiff_t>(brood.elites), members.end());
    std::vector<double> losses;
    for (const pagmo::vector_double& fitness : population.get_f()) losses.push_back(fitness[0]);
    std::vector<std::pair<double, std::size_t>> ranking(members.size());

    double best = population.champion_f()[0];
    double step = 1;
    std::int64_t stalled = 0;
    for (unsigned generation = 0; generation < generations && stalled < stall_limit; ++generation) {
      breed(members, losses, step, box, children);
      for (std::size_t i = 0; i < members.size(); ++i) ranking[i] = {losses[i], i};
      // Without branches, which random losses would mispredict.
      boost::sort::pdqsort_branchless(
          ranking.begin(), ranking.end(), [](const auto& a, const auto& b) {
            return static_cast<bool>(
                static_cast<int>(a.first < b.first) |
                (static_cast<int>(a.first == b.first) & static_cast<int>(a.second < b.second)));
          });
      const double before = best;
      for (std::size_t i = 0; i < children.size(); ++i) {
        const std::size_t place = ranking[brood.elites + i].second;
        losses[place] = problem.fitness(children[i])[0];
        members[place].swap(children[i]);
        best = std::min(best, losses[place]);
      }
      stalled = best < before ? 0 : stalled + 1;
      if (generation > 0) step = adapt_step(step, best < before);
    }
    for (std::size_t i = 0; i < members.size(); ++i) population.set_xf(i, members[i], {losses[i]});
    return population;
  }

  void breed(const Points& members, const std::vector<double>& losses, double step, const Box& box,
             Points& children) const {
    for (std::size_t i = 0; i < brood.crossed; ++i) {
      std::size_t better = random.below(members.size());
      std::size_t worse = random.below(members.size());
      if (losses[worse] < losses[better]) std::swap(better, worse);
      heuristic_crossover(members[better], members[worse], ratio, box, random, children[i]);
    }
    for (std::size_t i = brood.crossed; i < children.size(); ++i)
      children[i] = feasible_mutation(members[random.below(members.size())], step, box, random);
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
       "genetic algorithm with MATLAB's operators",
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
