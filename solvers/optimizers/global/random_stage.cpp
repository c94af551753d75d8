#include "solvers/optimizers/global/global_stages.hpp"

namespace emden {

Stage random_stage() {
  const auto run = [](Objective& objective, const Options& /*options*/, Seed seed) {
    Random random(seed.value);
    std::vector<double> weights(objective.weight_count());
    while (objective.remaining() > 0) {
      for (double& weight : weights) weight = random.uniform(-objective.range(), objective.range());
      objective.loss(weights);
      objective.count_iteration();
    }
    return Stop::budget;
  };
  return {"random", StageKind::global, "uniform random search, as a control", {}, run};
}

}  // namespace emden
