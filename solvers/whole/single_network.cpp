#include "solvers/whole/single_network.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/least_squares/stages.hpp"
#include "solvers/whole/compare.hpp"
#include "solvers/whole/network_start.hpp"
#include "suite/model/network.hpp"

namespace emden {
namespace {

constexpr double training_work = 7e9;

class Trainer {
 public:
  Trainer(const Problem& problem, const Verified& piecewise, int neurons, double tolerance,
          Effort& effort, Solution& best)
      : problem_(problem),
        near_(piecewise.answer),
        task_(*problem.system, piecewise.first_condition, effort),
        map_(task_, near_, neurons),
        yardstick_(*piecewise.check,
                   check_points(near_, near_, near_.pieces[0].size() > 4 ? 16 : 64)),
        neurons_(neurons),
        // Leaves room for the estimate's margin.
        goal_(tolerance / 2.1),
        best_(best) {}

  void run(Seed seed) {
    Random random(seed.derive("single network").value);
    for (int start = 0; least_ > goal_ && work_ < training_work; ++start) {
      const NetworkStart next = draw_start(near_, map_, neurons_, start, random);
      train({next.activation, neurons_}, next.weights, seed);
    }
  }

 private:
  // Keeps the network if it is the nearest so far, and returns its distance.
  double consider(const NetworkSetup& setup, const std::vector<double>& weights) {
    Solution network = network_solution(problem_, setup, weights);
    const double gap = yardstick_.distance(network);
    if (gap < least_) {
      least_ = gap;
      best_ = std::move(network);
    }
    return gap;
  }

  void train(const NetworkSetup& setup, const std::vector<double>& start, Seed seed) {
    Effort& effort = task_.effort;
    WeightedLoss loss(problem_, task_, map_, setup);
    const auto rows = static_cast<double>(loss.residual_count());
    const auto columns = static_cast<double>(loss.weight_count());
    const double each_evaluation = 1e4 +
                                   rows * columns * (rows + columns / 2 + 40) / jacobian_price +
                                   4 * static_cast<double>(loss.size()) * neurons_ / jacobian_price;
    const auto affordable = static_cast<std::int64_t>(
        std::max((training_work - work_) / each_evaluation, 3.0 * jacobian_price));
    effort.charge(1);
    Objective objective(
        loss, {std::min(affordable, effort.budget - effort.evaluations + 1), 1, 1e9, effort.cancel},
        seed);
    objective.loss(start);
    static const Stage stage = varpro_stage();
    Options options{stage.options};
    const auto set = [&](std::string_view name, double value) {
      std::ranges::find(options.all, name, &Option::name)->value = value;
    };
    set("iterations", 40);
    // The loss is a mean square, and the goal is a maximum.
    double target = goal_ * goal_ / 4;
    for (bool promising = std::isfinite(objective.start_loss()); promising && least_ > goal_;) {
      const double before = objective.best().loss;
      set("target", target);
      Stop stop = Stop::budget;
      try {
        stop = stage.run(objective, options, seed);
      } catch (const BudgetSpent&) {
        work_ = training_work;
      }
      const double gap = consider(setup, loss.in_x(objective.best().weights));
      if (stop == Stop::converged) target = objective.best().loss * std::pow(0.8 * goal_ / gap, 2);
      // A start near the best so far earns more patience than one far behind.
      promising = (stop == Stop::converged && target > 0) ||
                  (stop == Stop::iterations &&
                   objective.best().loss < (gap < 3 * least_ ? 0.9 : 0.25) * before);
    }
    effort.evaluations += objective.evaluations() - 1;
    effort.iterations += objective.iterations();
    work_ += each_evaluation * static_cast<double>(objective.evaluations() + 10);
  }

  const Problem& problem_;
  const Solution& near_;
  Task task_;
  ErrorMap map_;
  Yardstick yardstick_;
  int neurons_;
  double goal_;
  Solution& best_;
  double least_ = HUGE_VAL;
  double work_ = 0;
};

}  // namespace

Solution train_single_network(const Problem& problem, const Verified& piecewise, int neurons,
                              double tolerance, Seed seed, Effort& effort) {
  const std::size_t weights = 3 * problem.unknowns.size() * neurons;
  if (weights > 3 * most_neurons)
    throw InputError("a system's networks together may have at most 1000 neurons",
                     "Leave the width to 'auto'.");
  Solution best =
      network_solution(problem, {"gaussian", neurons}, std::vector<double>(weights, std::nan("")));
  if (!piecewise.check || !std::isfinite(piecewise.verdict.estimated_error)) return best;
  try {
    effort.most_work = HUGE_VAL;
    Trainer(problem, piecewise, neurons, tolerance, effort, best).run(seed);
  } catch (const Exhausted&) {
    return best;
  }
  return best;
}

}  // namespace emden
