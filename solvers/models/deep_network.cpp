#include "solvers/models/deep_network.hpp"

#include <algorithm>
#include <cmath>

namespace emden {
namespace {

constexpr std::size_t pass_points = Perceptron::most_points;
// Larger sites, as integrals have, would not stay in the cache anyway.
constexpr std::size_t most_kept_points = 8 * pass_points;

DeepFunction blank_function(const System& system, const NetworkSetup& setup) {
  DeepFunction function{{system.domain, setup.activation, static_cast<std::size_t>(setup.neurons),
                         static_cast<std::size_t>(setup.layers)},
                        system.statement->unknowns,
                        setup.scaling ? setup.units.sizes : std::vector<double>(),
                        {}};
  function.sizes.resize(function.unknowns.size(), 1);
  require_size(function.architecture);
  return function;
}

}  // namespace

DeepNetwork::DeepNetwork(const System& system, const NetworkSetup& setup)
    : blank_(blank_function(system, setup)),
      each_(blank_.architecture.weight_count()),
      perceptrons_(sizes().size(), Perceptron(blank_.architecture)) {}

std::vector<std::size_t> DeepNetwork::outer_weights() const {
  std::vector<std::size_t> outer;
  for (std::size_t end = each_; end <= weight_count(); end += each_)
    for (std::size_t j = end - blank_.architecture.width - 1; j < end; ++j) outer.push_back(j);
  return outer;
}

std::vector<WeightMatrix> DeepNetwork::weight_matrices() const {
  std::vector<WeightMatrix> matrices;
  for (std::size_t first = 0; first < weight_count(); first += each_)
    for (const WeightMatrix& layer : blank_.architecture.layers())
      matrices.push_back({first + layer.first, layer.rows, layer.columns});
  return matrices;
}

void DeepNetwork::draw_start(Random& random, double range, std::span<double> weights) const {
  std::ranges::fill(weights, 0.0);
  for (const auto& [first, rows, columns] : weight_matrices()) {
    const double reach =
        range * std::min(1.0, std::sqrt(6.0 / static_cast<double>(rows + columns)));
    random.fill(weights.subspan(first, rows * columns), -reach, reach);
  }
}

// Each neuron of the first layer changes across a point of its own in the domain.
void DeepNetwork::draw_spread(Random& random, double steepness, std::span<double> weights) const {
  draw_start(random, 1, weights);
  const auto [first, variables, width] = blank_.architecture.layers().front();
  const double slope = steepness * find_activation(blank_.architecture.activation).width;
  for (std::size_t own = first; own < weights.size(); own += each_) {
    for (std::size_t k = 0; k < variables * width; ++k) {
      weights[own + k] = slope * random.uniform(-2, 2);
      weights[own + variables * width + k % width] -= weights[own + k] * random.uniform(-1, 1);
    }
  }
  for (const std::size_t j : outer_weights()) weights[j] = 0;
}

Perceptron& DeepNetwork::network(std::span<const double> weights, int unknown) {
  perceptrons_[unknown].take(&weights[unknown * each_], sizes()[unknown]);
  return perceptrons_[unknown];
}

void DeepNetwork::sample(std::span<const double> weights, const Site& site) {
  network(weights, site.unknown).sample(site, trace_);
}

void DeepNetwork::sample_to_pull_back(std::span<const double> weights, const Site& site) {
  if (std::ssize(kept_) <= site.index) kept_.resize(site.index + 1);
  Kept& kept = kept_[site.index];
  kept.site = site.x.size <= most_kept_points ? &site : nullptr;
  if (kept.site == nullptr) return sample(weights, site);
  Perceptron& own = network(weights, site.unknown);
  const Jets& jets = own.jets_for(site.values);
  for (std::size_t first = 0, pass = 0; first < site.x.size; first += pass_points, ++pass) {
    if (pass == kept.traces.size()) kept.traces.emplace_back();
    own.forward(jets, site.x.values(), site.t.values(), first, true, kept.traces[pass],
                &site.values);
  }
}

void DeepNetwork::pull_back(std::span<const double> /*weights*/, const PullBack& job, double* out) {
  Perceptron& own = perceptrons_[job.unknown];
  const Kept& kept = kept_.at(job.site);
  const bool is_kept = kept.site != nullptr && std::ranges::equal(job.x, kept.site->x.values()) &&
                       std::ranges::equal(job.t, kept.site->t.values());
  for (std::size_t first = 0, pass = 0; first < job.x.size(); first += pass_points, ++pass) {
    if (!is_kept)
      own.forward(own.jets_for(job.factors), job.x, job.t, first, true, trace_, nullptr);
    own.backward(is_kept ? kept.traces[pass] : trace_, job, first, out + job.unknown * each_);
  }
}

Solution DeepNetwork::solution(std::span<const double> weights) const {
  require_count(weights);
  DeepFunction function = blank_;
  function.weights.assign(weights.begin(), weights.end());
  return deep_solution(std::move(function));
}

}  // namespace emden
