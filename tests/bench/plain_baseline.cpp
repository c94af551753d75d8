#include "tests/bench/plain_baseline.hpp"

#include <nlopt.hpp>
#include <numbers>
#include <pagmo/algorithms/pso.hpp>
#include <pagmo/algorithms/sga.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <vector>

namespace emden {
namespace {

using Jet = std::array<double, 5>;

Jet plain_network(const HandProblem& problem, std::span<const double> weights, double x) {
  Jet y{};
  for (int i = 0; i < hand_neurons; ++i) {
    const double a = weights[i];
    const double w = weights[hand_neurons + i];
    const double z = w * x + weights[2 * hand_neurons + i];
    if (problem.fourth_order > 0) {
      const double e = std::exp(z);
      const double sech = 2 * e / (1 + e * e);
      const double tanh = (e * e - 1) / (e * e + 1);
      y[0] += a * (2 * std::atan(e) - std::numbers::pi / 2);
      y[1] += a * w * sech;
      y[2] -= a * w * w * sech * tanh;
      y[3] += a * w * w * w * sech * (1 - 2 * sech * sech);
      y[4] -= a * w * w * w * w * sech * tanh * (1 - 6 * sech * sech);
    } else {
      const double s = 1 / (1 + std::exp(-z));
      y[0] += a * s;
      y[1] += a * w * s * (1 - s);
      y[2] += a * w * w * s * (1 - s) * (1 - 2 * s);
    }
  }
  return y;
}

double plain_residual(const HandProblem& problem, std::span<const double> weights, double x) {
  const Jet y = plain_network(problem, weights, x);
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  switch (problem.fourth_order) {
    case 1:
      return x * y[4] + 3 * y[3] - 96 * x * (1 - 10 * x4 + 5 * x8) * std::exp(-4 * y[0]);
    case 2:
      return x2 * x * y[4] + 12 * x2 * y[3] + 36 * x * y[2] + 24 * y[1] +
             60 * x2 * x * (3 * x8 - 18 * x4 + 7) * std::pow(y[0], 9);
    case 3:
      return x2 * y[4] + 4 * x * y[3] + 2 * y[2] -
             3 * x2 * (12 * x8 - 53 * x4 + 12) * std::pow(y[0], -15);
    default:
      const Jet half = plain_network(problem, weights, x / 2);
      return problem.eps / 2 * half[2] + 2 * problem.eps / x * half[1] + y[0] * y[0] -
             (x8 + 2 * x4 + 2.5 * problem.eps * x2 + 1);
  }
}

struct PlainSearch {
  const HandProblem* problem = nullptr;

  [[nodiscard]] std::vector<double> fitness(const std::vector<double>& weights) const {
    return {plain_loss(*problem, weights)};
  }
  [[nodiscard]] std::pair<std::vector<double>, std::vector<double>> get_bounds() const {
    return {std::vector<double>(hand_weights, -1), std::vector<double>(hand_weights, 1)};
  }
};

struct PlainRefiner {
  const HandProblem& problem;
  std::vector<double> best;
  double lowest;
  std::vector<double> last{};
  int iterations = 0;
  std::int64_t evaluations = 0;

  static double call(const std::vector<double>& weights, std::vector<double>& gradient,
                     void* self) {
    return static_cast<PlainRefiner*>(self)->evaluate(weights, gradient);
  }

  double evaluate(const std::vector<double>& weights, std::vector<double>& gradient) {
    const double loss = plain_loss(problem, weights);
    ++evaluations;
    if (loss < lowest) {
      lowest = loss;
      best = weights;
    }
    const bool is_new = weights != last;  // after backtracking, SLSQP asks again at the same point
    last = weights;
    if (gradient.empty()) return loss;
    if ((is_new && iterations == 1200) || evaluations >= 260'000) throw nlopt::forced_stop();
    iterations += is_new ? 1 : 0;
    std::vector<double> moved = weights;
    for (std::size_t j = 0; j < weights.size(); ++j) {
      const double step = 0x1p-26 * std::max(1.0, std::abs(weights[j]));
      moved[j] += step;
      gradient[j] = (plain_loss(problem, moved) - loss) / step;
      moved[j] = weights[j];
    }
    evaluations += hand_weights;
    return loss;
  }
};

}  // namespace

double plain_loss(const HandProblem& problem, std::span<const double> weights) {
  Jet misses = plain_network(problem, weights, 0);
  misses[0] -= problem.start_value();
  double conditions = 0;
  for (int k = 0; k < problem.conditions(); ++k) conditions += misses.at(k) * misses.at(k);
  const int points = problem.fourth_order > 0 ? 10 : 20;
  double residuals = 0;
  for (int k = 1; k <= points; ++k) {
    const double residual = plain_residual(problem, weights, static_cast<double>(k) / points);
    residuals += residual * residual;
  }
  const double loss = residuals / points + conditions / problem.conditions();
  return std::isfinite(loss) ? loss : 1e300;
}

PlainRun plain_run(const HandProblem& problem, unsigned seed) {
  pagmo::population population(pagmo::problem(PlainSearch{&problem}), 240, seed);
  const auto evolve = [&](auto algorithm) {
    algorithm.set_seed(seed + 1'000'003);
    population = algorithm.evolve(population);
  };
  problem.fourth_order > 0 ? evolve(pagmo::sga(75)) : evolve(pagmo::pso(75));

  PlainRefiner refiner{problem, population.champion_x(), population.champion_f()[0]};
  nlopt::opt slsqp(nlopt::LD_SLSQP, hand_weights);
  slsqp.set_lower_bounds(-20);
  slsqp.set_upper_bounds(20);
  slsqp.set_min_objective(PlainRefiner::call, &refiner);
  slsqp.set_stopval(1e-20);
  slsqp.set_ftol_abs(1e-19);
  slsqp.set_xtol_abs(1e-20);
  std::vector<double> weights = refiner.best;
  try {
    double loss = 0;
    slsqp.optimize(weights, loss);
  } catch (const std::runtime_error&) {
    // NLopt ends ordinary runs this way; the refiner has kept the best point.
  }
  return {static_cast<std::int64_t>(population.get_problem().get_fevals()) + refiner.evaluations,
          refiner.iterations,
          problem.max_error([&](double x) { return plain_network(problem, refiner.best, x)[0]; })};
}

}  // namespace emden
