#include "solvers/whole/single_network.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/least_squares/stages.hpp"
#include "solvers/whole/compare.hpp"
#include "solvers/whole/weighted_loss.hpp"
#include "suite/model/network.hpp"
#include "suite/model/solution_trial.hpp"

namespace emden {
namespace {

constexpr double training_work = 4e9;

// Slopes and offsets in s. The first start is an even row of wide bells. Later ones vary its
// width and jitter, and every second one is dense where the piecewise network's mesh is.
std::vector<double> random_hidden_layer(int neurons, int start, std::span<const double> mesh,
                                        Random& random) {
  const double spacing = start == 0 ? 0.37 : random.uniform(0.25, 0.7);
  const double margin = start == 0 ? std::min(2 + neurons / 40.0, 4.0) : random.uniform(0, 3);
  const double slope = std::max(spacing * neurons / 6, spacing * neurons / 2 - margin);
  const auto pieces = static_cast<double>(mesh.size() - 1);
  std::vector<double> hidden(2 * static_cast<std::size_t>(neurons));
  for (int j = 0; j < neurons; ++j) {
    double centre = spacing * (j - (neurons - 1) / 2.0 + random.uniform(-0.2, 0.2)) / slope;
    double steepness = slope * (1 + random.uniform(-1, 1) / std::max(8, neurons));
    if (start % 2 == 1 && std::abs(centre) < 1) {
      const double place = (centre + 1) / 2 * pieces;
      const auto piece = std::min(static_cast<std::size_t>(place), mesh.size() - 2);
      const double length = mesh.back() - mesh.front();
      centre = 2 *
                   (std::lerp(mesh[piece], mesh[piece + 1], place - static_cast<double>(piece)) -
                    mesh.front()) /
                   length -
               1;
      steepness *= std::min(1e6, length / pieces / (mesh[piece + 1] - mesh[piece]));
    }
    hidden[j] = steepness;
    hidden[neurons + j] = -steepness * centre;
  }
  return hidden;
}

// Weights in s whose outer layer is fitted to `near`.
std::vector<double> starting_weights(const Solution& near, const ErrorMap& map,
                                     const NetworkSetup& setup, int start, Random& random) {
  const std::vector<double> mesh = mesh_of(near);
  const int n = setup.neurons;
  const std::vector<double> x =
      map.points.size() >= 2 * static_cast<std::size_t>(n)
          ? map.points
          : check_points(near, near, 1 + 2 * n / static_cast<int>(mesh.size() - 1));
  std::vector<double> weights;
  for (int u = 0; u < std::ssize(near.pieces); ++u) {
    const std::vector<double> hidden = random_hidden_layer(n, start, mesh, random);
    std::vector<double> table(padded(x.size() * n));
    for (std::size_t i = 0; i < x.size(); ++i)
      for (int j = 0; j < n; ++j)
        table[i * n + j] =
            hidden[j] * (2 * (x[i] - mesh.front()) / (mesh.back() - mesh.front()) - 1) +
            hidden[n + j];
    Derivatives wanted;
    wanted.want(0, table.data());
    activation_table(find_activation(setup.activation), table, wanted);
    Ridge ridge;
    ridge.factor(Eigen::Map<RowMatrix>(table.data(), std::ssize(x), n),
                 Eigen::VectorXd::Constant(n, 1e-11));
    const Eigen::VectorXd outer =
        ridge.step(Eigen::Map<const Eigen::VectorXd>(near.evaluate(u, x).data(), std::ssize(x)) /
                   -map.sizes[u]);
    weights.insert(weights.end(), outer.begin(), outer.end());
    weights.insert(weights.end(), hidden.begin(), hidden.end());
  }
  return weights;
}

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
        goal_(tolerance / 3),
        best_(best) {}

  void run(Seed seed) {
    Random random(seed.derive("single network").value);
    for (int start = 0; least_ > goal_ && work_ < training_work; ++start) {
      // Steps suit fronts and plateaus, which bells follow badly.
      const NetworkSetup setup{start % 4 < 2 ? "gaussian" : "tanh", neurons_};
      train(setup, starting_weights(near_, map_, setup, start, random), seed);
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
