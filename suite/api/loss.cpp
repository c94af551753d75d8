#include "suite/api/loss.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "suite/model/network.hpp"
#include "suite/run/plan.hpp"

namespace emden {

Loss::Loss(Problem problem, NetworkSetup setup, double range, double bound, Seed seed)
    : problem_(std::move(problem)),
      setup_(std::move(setup)),
      seed_(seed),
      least_squares_(make_network_loss(problem_, setup_)),
      objective_(*least_squares_, {.budget = most_budget, .range = range, .bound = bound}, seed) {}

Loss::Loss(const Loss& other)
    : Loss(other.problem_, other.setup_, other.objective_.range(), other.objective_.bound(),
           other.seed_) {}

Solution Loss::solution(std::span<const double> weights) const {
  if (weights.size() != objective_.weight_count()) {
    throw std::invalid_argument(
        fmt::format("expected {} weights, not {}", objective_.weight_count(), weights.size()));
  }
  return network_solution(problem_, setup_, weights);
}

}  // namespace emden
