#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/seed.hpp"
#include "problems/system/collocation.hpp"
#include "problems/system/network_setup.hpp"
#include "solvers/models/solution.hpp"

namespace emden {

/// A family of trial functions for a system's unknowns, one for each vector of weights. It knows
/// nothing of the equations. An object may hold scratch space, so it belongs to one thread.
class Model {
 public:
  virtual ~Model() = default;

  [[nodiscard]] virtual std::size_t weight_count() const = 0;
  /// Indices of the weights in which the functions are linear.
  [[nodiscard]] virtual std::vector<std::size_t> outer_weights() const = 0;
  /// Random weights to begin from, within [-range, range].
  virtual void draw_start(Random& random, double range, std::span<double> weights) const = 0;

  /// Writes the derivatives by x that the site has room for.
  virtual void sample(std::span<const double> weights, const Site& site) = 0;
  /// Writes instead how much they change if weight `index` alone becomes `moved`.
  virtual void sample_change(std::span<const double> weights, std::size_t index, double moved,
                             const Site& site) = 0;
  /// Pulls a probe's slopes back to the weights: for each of its rows, adds `factors[row]` times
  /// the residual's derivative by weight j to `out[row * stride + j]`.
  virtual void pull_back(std::span<const double> weights, const Sensitivity& term,
                         std::span<const double> factors, double* out, std::size_t stride) = 0;

  /// The function that `weights` stand for. Throws InputError if their number is wrong.
  [[nodiscard]] virtual Solution solution(std::span<const double> weights) const = 0;
};

/// The model that `setup` describes. Throws InputError.
[[nodiscard]] std::unique_ptr<Model> make_model(const System& system, const NetworkSetup& setup);

}  // namespace emden
