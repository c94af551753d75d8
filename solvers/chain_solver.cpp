#include "solvers/chain_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "solvers/models/papers_loss.hpp"
#include "solvers/models/shallow_network.hpp"
#include "solvers/units.hpp"

namespace emden {
namespace {

std::string describe_own_stages(const Chain& chain) {
  std::string text;
  for (const Link& link : chain.links) {
    if (link.stage.built_in) continue;
    text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", link.stage.name, link.stage.summary);
  }
  return text;
}

class ChainSolver final : public Solver {
 public:
  explicit ChainSolver(Chain chain)
      : chain_(std::move(chain)),
        identity_{chain_.label(), chain_.resolved(), describe_own_stages(chain_),
                  chain_.revision()} {}

  [[nodiscard]] const Identity& identity() const override { return identity_; }
  [[nodiscard]] bool takes(const std::string& setting) const override {
    return setting != "tolerance";
  }

  [[nodiscard]] std::optional<std::int64_t> default_budget() const override {
    if (chain_.ends_by_itself()) return std::nullopt;
    return Limits{}.budget;
  }

  void check(const System& system, const SolverSettings& settings) const override {
    require_smooth(system);
    require_capacity(*make_papers_loss(system, settings.network()));
  }

  [[nodiscard]] SolverResult solve(const System& system, const SolverSettings& settings,
                                   const Allowance& allowance, Seed seed) const override {
    require_smooth(system);
    require_trainable(system);
    const NetworkSetup network = with_units(settings.network(), system);
    const auto loss = make_papers_loss(system, network);
    require_capacity(*loss);
    Limits limits{allowance.evaluations.value_or(default_budget().value_or(max_budget)),
                  settings.range, settings.bound, allowance.cancel};
    const std::function<void(std::int64_t)> watch = [&](std::int64_t spent) {
      allowance.watch(static_cast<double>(spent) / static_cast<double>(limits.budget), 0);
    };
    if (allowance.watch) limits.watch = &watch;
    const Stopwatch stopwatch;
    ChainResult run = run_chain(chain_, *loss, limits, seed);

    SolverResult result;
    result.time = stopwatch.elapsed();
    result.solution = loss->model().solution(run.weights);
    result.evaluations = run.evaluations;
    result.iterations = run.iterations;
    result.stop = to_string(run.stop);
    result.failure = run.failure;
    if (run.failure.empty() && (run.checkpoints.empty() || !std::isfinite(run.loss)))
      result.failure = run.evaluations == 0 && run.stop == Stop::budget
                           ? "the budget does not pay for its first step"
                           : "no finite loss was found";
    if (network.scaling) {
      for (Checkpoint& point : run.checkpoints)
        point.weights = loss->model().solution(point.weights).weights();
    }
    result.training = {run.loss, std::move(run.stages), std::move(run.checkpoints)};
    return result;
  }

 private:
  void require_capacity(const LeastSquares& loss) const {
    for (const Link& link : chain_.links) {
      const std::string objection =
          size_objection(link.stage, loss.weight_count(), loss.residual_count());
      if (!objection.empty())
        throw InputError(
            fmt::format("'{}' cannot train this network: {}", link.stage.name, objection),
            "Use a smaller network or fewer points, or a stage such as lbfgs or soap.");
    }
  }

  Chain chain_;
  Identity identity_;
};

}  // namespace

std::shared_ptr<const Solver> chain_solver(Chain chain) {
  return std::make_shared<ChainSolver>(std::move(chain));
}

}  // namespace emden
