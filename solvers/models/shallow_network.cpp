#include "solvers/models/shallow_network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/error.hpp"
#include "solvers/models/neurons.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {

// The loss sees the equation only at points, so it would be least for some other function.
void require_smooth(const System& system) {
  if (system.structure.is_rough) {
    throw InputError(
        "a network cannot represent this solution: a delta, or a jump inside a differentiated "
        "bracket, makes it or a low derivative jump",
        "Use the solver 'auto'. To train a network, make the bracket an unknown of its own, or "
        "smooth the jump with tanh.");
  }
}

void require_width(int neurons) {
  if (neurons < 1 || neurons > max_neurons)
    throw InputError(fmt::format("a network must have from 1 to {} neurons", max_neurons));
}

ShallowNetwork::ShallowNetwork(const System& system, const NetworkSetup& setup)
    : axis_(system.axis()),
      unknowns_(system.statement->unknowns),
      activation_(find_activation(setup.activation)),
      width_(setup.neurons),
      is_scaled_(setup.scaling) {
  require_width(setup.neurons);
  frames_.resize(unknowns_.size());
  for (std::size_t u = 0; u < frames_.size() && is_scaled_; ++u)
    frames_[u] = {setup.units.empty() ? 1 : setup.units.sizes.at(u), 2 / axis_.length(),
                  axis_.left + axis_.length() / 2};
}

void ShallowNetwork::convert(std::span<double> neurons, std::size_t unknown) const {
  if (!is_scaled_) return;
  const Neurons own(neurons);
  const auto [size, slope, centre] = frames_[unknown];
  for (std::size_t j = 0; j < own.count; ++j) own.a[j] *= size;
  for (std::size_t j = 0; j < own.count; ++j) own.w[j] *= slope;
  for (std::size_t j = 0; j < own.count; ++j) own.b[j] -= centre * own.w[j];
}

std::span<const double> ShallowNetwork::on_x(std::span<const double> neurons, std::size_t unknown) {
  if (!is_scaled_) return neurons;
  converted_.assign(neurons.begin(), neurons.end());
  convert(converted_, unknown);
  return converted_;
}

std::size_t ShallowNetwork::weight_count() const { return weights_in(width_) * unknowns_.size(); }

std::vector<std::size_t> ShallowNetwork::outer_weights() const {
  std::vector<std::size_t> all(weight_count());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> outer;
  for (std::size_t u = 0; u < unknowns_.size(); ++u) {
    const Neurons indices(network_of(std::span(all), width_, u));
    outer.insert(outer.end(), indices.a, indices.a + width_);
  }
  return outer;
}

void ShallowNetwork::draw_start(Random& random, double range, std::span<double> weights) const {
  random.fill(weights, -range, range);
}

void ShallowNetwork::draw_spread(Random& random, double steepness,
                                 std::span<double> weights) const {
  // Each neuron's centre lies in a part of its own of the domain, and of this margin around it.
  constexpr double reach = 1.5;
  const double half = is_scaled_ ? 1 : axis_.length() / 2;
  const double middle = is_scaled_ ? 0 : axis_.left + half;
  for (std::size_t u = 0; u < unknowns_.size(); ++u) {
    const Neurons own(network_of(weights, width_, u));
    for (std::size_t j = 0; j < width_; ++j) {
      const double share =
          (static_cast<double>(j) + random.uniform()) / static_cast<double>(width_);
      const double sign = random.below(2) == 0 ? 1 : -1;
      own.a[j] = 0;
      own.w[j] = sign * steepness * random.uniform(0.75, 1.25) * activation_.width / half;
      own.b[j] = -own.w[j] * (middle + half * reach * (2 * share - 1));
    }
  }
}

void ShallowNetwork::sample(std::span<const double> weights, const Site& site) {
  network_sum(activation_, on_x(network_of(weights, width_, site.unknown), site.unknown),
              site.x.values(), site.values);
}

// The change is a network of two neurons: the moved one, less the old one.
void ShallowNetwork::sample_change(std::span<const double> weights, std::size_t index, double moved,
                                   const Site& site) {
  const std::size_t own_index = index - site.unknown * weights_in(width_);
  if (own_index >= weights_in(width_)) {
    for (double* values : site.values.out)
      if (values != nullptr) std::fill_n(values, padded(site.x.size), 0.0);
    return;
  }
  const Neurons old(network_of(weights, width_, site.unknown));
  const std::size_t j = own_index % width_;
  std::array pair{old.a[j], -old.a[j], old.w[j], old.w[j], old.b[j], old.b[j]};
  pair.at(2 * (own_index / width_)) = moved;
  convert(pair, site.unknown);
  network_sum(activation_, pair, site.x.values(), site.values);
}

void ShallowNetwork::pull_back(std::span<const double> weights, const PullBack& job, double* out) {
  network_pull_back(activation_, on_x(network_of(weights, width_, job.unknown), job.unknown),
                    frames_[job.unknown], job, out + weights_in(width_) * job.unknown);
}

std::vector<double> ShallowNetwork::weights_of(const Solution& solution) const {
  std::vector<double> weights = solution.weights();
  for (std::size_t u = 0; u < unknowns_.size(); ++u) {
    const Neurons own(network_of(std::span(weights), width_, u));
    for (std::size_t j = 0; j < width_; ++j) {
      own.a[j] /= frames_[u].size;
      own.b[j] += frames_[u].centre * own.w[j];
      own.w[j] /= frames_[u].slope;
    }
  }
  return weights;
}

Solution ShallowNetwork::solution(std::span<const double> weights) const {
  require_count(weights);
  Piecewise function{axis_.variable, unknowns_, activation_.name, {}};
  for (std::size_t u = 0; u < unknowns_.size(); ++u) {
    const auto own = network_of(weights, width_, u);
    std::vector<double> neurons(own.begin(), own.end());
    convert(neurons, u);
    function.pieces.push_back({Piece{axis_.left, axis_.right, 0, 1, {}, std::move(neurons)}});
  }
  return Solution(std::move(function));
}

}  // namespace emden
