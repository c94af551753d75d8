#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/least_squares.hpp"
#include "core/seed.hpp"
#include "problems/system/collocation.hpp"
#include "problems/system/network_setup.hpp"
#include "solvers/models/pull_back.hpp"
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
  [[nodiscard]] virtual std::vector<WeightMatrix> weight_matrices() const { return {}; }
  /// How many points to take there and back at a time.
  [[nodiscard]] virtual std::size_t batch_size() const { return SIZE_MAX; }
  /// The system whose unknowns `sample` gives. It is another if conditions are built in.
  [[nodiscard]] virtual const System& posed(const System& written) const { return written; }

  /// Random weights to begin from, within [-range, range].
  virtual void draw_start(Random& random, double range, std::span<double> weights) const = 0;

  /// Random inner weights whose features are spread over the domain, and this steep on average:
  /// 1 is one that changes noticeably over half of it. The outer weights are 0.
  virtual void draw_spread(Random& random, double steepness, std::span<double> weights) const = 0;

  /// Writes the derivatives that the site has room for.
  virtual void sample(std::span<const double> weights, const Site& site) = 0;
  /// The same, when `pull_back` will follow.
  virtual void sample_to_pull_back(std::span<const double> weights, const Site& site) {
    sample(weights, site);
  }
  /// Whether it has `sample_change`.
  [[nodiscard]] virtual bool samples_changes() const { return false; }
  /// Writes instead how much they change if weight `index` alone becomes `moved`.
  virtual void sample_change(std::span<const double> weights, std::size_t index, double moved,
                             const Site& site);
  /// Whether `pull_back` can set whole rows of a Jacobian, which saves a pass over its memory.
  [[nodiscard]] virtual bool can_overwrite() const { return false; }
  /// Adds the job's sums to `out`, where weight j of a row is at `row * stride + j`. The last site
  /// of its index that was sampled to pull back is the job's, at these weights.
  virtual void pull_back(std::span<const double> weights, const PullBack& job, double* out) = 0;

  /// The function that `weights` stand for. Throws InputError if their number is wrong.
  [[nodiscard]] virtual Solution solution(std::span<const double> weights) const = 0;
  /// The reverse, for a solution of that form.
  [[nodiscard]] virtual std::vector<double> weights_of(const Solution& solution) const = 0;
  /// The solution whose own `weights()` these are, as runs store them. Throws likewise.
  [[nodiscard]] Solution stored_solution(std::span<const double> stored) const;

 protected:
  void require_count(std::span<const double> weights) const;
};

/// Throws InputError if no network can stand for its solution, as on an infinite domain, or if an
/// evolution equation lacks conditions.
void require_trainable(const System& system);

/// The model that `setup` describes. Throws InputError.
[[nodiscard]] std::unique_ptr<Model> make_model(const System& system, const NetworkSetup& setup);

}  // namespace emden
