// The least-squares baseline: Ceres's Levenberg-Marquardt, tuned for the six problems. A run
// restarts until a second of CPU time is spent. The exact solution only scores it, off the clock.

#include <ceres/ceres.h>
#include <glog/logging.h>

#include <Eigen/Cholesky>
#include <ctime>
#include <random>

#include "tests/bench/bench.hpp"
#include "tests/bench/ceres/residuals.hpp"

namespace emden {
namespace {

using HandWeights = std::array<double, hand_weights>;
constexpr double ceres_seconds = 1;
constexpr double ceres_target = 1e-6;

double process_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct CeresCost final : ceres::CostFunction {
  HandResiduals model;

  explicit CeresCost(const HandProblem& problem) : model(problem) {
    set_num_residuals(model.count());
    mutable_parameter_block_sizes()->push_back(hand_weights);
  }
  bool Evaluate(const double* const* blocks, double* residuals, double** jacobians) const override {
    return model.evaluate(blocks[0], residuals, jacobians != nullptr ? jacobians[0] : nullptr);
  }
};

class CeresRun final : ceres::IterationCallback {
 public:
  CeresRun(const HandProblem& problem, int seed)
      : problem_(problem), cost_(problem), random_(seed) {}

  void run() {
    ceres::Problem::Options ownership;
    ownership.cost_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
    ceres::Problem problem(ownership);
    problem.AddResidualBlock(&cost_, nullptr, weights_.data());
    ceres::Solver::Options options;
    options.linear_solver_type = ceres::DENSE_QR;
    options.logging_type = ceres::SILENT;
    options.max_num_iterations = 1 << 30;
    options.function_tolerance = options.gradient_tolerance = options.parameter_tolerance = 0;
    options.max_trust_region_radius = 1e32;
    options.use_nonmonotonic_steps = true;
    options.jacobi_scaling = false;
    options.min_lm_diagonal = options.max_lm_diagonal = 1;  // plain Levenberg damping
    options.update_state_every_iteration = true;
    options.callbacks = {this};
    while (elapsed() < ceres_seconds) {
      draw_start();
      start_cost_ = HUGE_VAL;
      ceres::Solver::Summary summary;
      ceres::Solve(options, &problem, &summary);
    }
  }

  [[nodiscard]] double error(double enough = HUGE_VAL) const {
    return problem_.max_error([&](double x) { return cost_.model.network(best_.data(), x); },
                              enough);
  }

  bool hit = false;
  double seconds_to_hit = ceres_seconds;

 private:
  [[nodiscard]] double elapsed() const { return process_seconds() - began_; }

  // Fitting the outer weights to y(0) avoids the poles of y^-15 and the negative root of y^2.
  void draw_start() {
    constexpr int n = hand_neurons;
    for (int i = 0; i < hand_weights; ++i) {
      weights_.at(i) = 4 * std::uniform_real_distribution<>(-1, 1)(random_);
    }
    Eigen::MatrixXd basis(HandResiduals::points, n);
    for (int j = 0; j < HandResiduals::points; ++j) {
      for (int i = 0; i < n; ++i) {
        basis(j, i) = cost_.model.activation(weights_.at(n + i) * cost_.model.point(j) +
                                             weights_.at(2 * n + i));
      }
    }
    const Eigen::MatrixXd normal =
        basis.transpose() * basis + 1e-3 * Eigen::MatrixXd::Identity(n, n);
    const Eigen::VectorXd right = basis.colwise().sum() * problem_.start_value();
    Eigen::Map<Eigen::VectorXd>(weights_.data(), n) = normal.ldlt().solve(right);
  }

  ceres::CallbackReturnType operator()(const ceres::IterationSummary& step) override {
    const double now = elapsed();
    if (now >= ceres_seconds) return ceres::SOLVER_TERMINATE_SUCCESSFULLY;
    if (step.step_is_successful) start_cost_ = std::min(start_cost_, step.cost);
    if (start_cost_ < lowest_cost_) {
      lowest_cost_ = start_cost_;
      best_ = weights_;
      if (!hit && error(ceres_target) < ceres_target) {
        hit = true;
        seconds_to_hit = now;
      }
      began_ += elapsed() - now;
    }
    // Restart unless the cost falls by a factor of 1.2 in 200 iterations.
    if (step.iteration % 200 != 0) return ceres::SOLVER_CONTINUE;
    const bool stalled = step.iteration > 0 && 1.2 * start_cost_ > earlier_cost_;
    earlier_cost_ = start_cost_;
    return stalled ? ceres::SOLVER_TERMINATE_SUCCESSFULLY : ceres::SOLVER_CONTINUE;
  }

  const HandProblem& problem_;
  CeresCost cost_;
  std::mt19937_64 random_;
  HandWeights weights_{};
  HandWeights best_{};
  double began_ = process_seconds();
  double start_cost_ = HUGE_VAL;  // the lowest since the last restart
  double lowest_cost_ = HUGE_VAL;
  double earlier_cost_ = 0;
};

[[maybe_unused]] const bool ceres_added = [] {
  for (const HandProblem& hand : hand_problems) {
    add_seeded_runs(std::string("accuracy/ceres/") + hand.name, [&hand](auto& state, int seed) {
      FLAGS_minloglevel = google::GLOG_FATAL;
      CeresRun run(hand, seed);
      while (state.KeepRunning()) run.run();
      state.counters["hit"] = run.hit;
      state.counters["seconds_to_hit"] = run.seconds_to_hit;
      state.counters["error"] = run.error();
    });
  }
  return true;
}();

}  // namespace
}  // namespace emden
