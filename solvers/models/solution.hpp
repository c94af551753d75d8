#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "problems/system/domain.hpp"

namespace emden {

struct Piecewise;
class SolutionForm;
class TrialFunction;

/// An answer that can be evaluated anywhere on its domain. Immutable, cheap to copy and
/// thread-safe.
class Solution {
 public:
  /// Has no unknowns.
  Solution();
  explicit Solution(Piecewise function);
  explicit Solution(std::shared_ptr<const SolutionForm> form) : form_(std::move(form)) {}

  [[nodiscard]] const std::shared_ptr<const SolutionForm>& form() const { return form_; }
  [[nodiscard]] Domain domain() const;
  [[nodiscard]] const std::vector<std::string>& unknowns() const;

  /// Derivative `order` of an unknown. Throws InputError for a point outside the domain.
  [[nodiscard]] std::vector<double> evaluate(int unknown, std::span<const double> x,
                                             int order = 0) const;
  /// An unknown of an evolution equation at the points (x[i], t[i]). It is quickest where points in
  /// a row share their time. Throws InputError likewise.
  [[nodiscard]] std::vector<double> evaluate(int unknown, std::span<const double> x,
                                             std::span<const double> t) const;
  /// The ends of the domain's last axis, and between them the points where the formula changes.
  /// Rising.
  [[nodiscard]] std::vector<double> mesh() const;
  /// The same along x, at one time of an evolution equation.
  [[nodiscard]] std::vector<double> joints(double t) const;
  /// For a `Collocation`. This solution must outlive it.
  [[nodiscard]] std::unique_ptr<TrialFunction> trial_function() const;

  /// Its first `unknowns`, as functions of `map`(x).
  [[nodiscard]] Solution part(std::size_t unknowns, const AxisMap& map) const;

  /// Such as "Chebyshev series on 3 pieces".
  [[nodiscard]] std::string description() const;
  /// Empty if it has no neurons.
  [[nodiscard]] const std::string& activation() const;
  [[nodiscard]] std::size_t neuron_count() const;
  /// Whether each unknown is one sum of a * activation(w x + b), in x itself.
  [[nodiscard]] bool in_papers_form() const;
  /// Each unknown's pieces in turn, series before neurons. In the papers' form, their vector.
  [[nodiscard]] std::vector<double> weights() const;
  /// The same form with as many other weights.
  [[nodiscard]] Solution with_weights(std::span<const double> weights) const;

  /// A versioned object that round-trips exactly. Reading throws InputError.
  [[nodiscard]] nlohmann::json to_json() const;
  [[nodiscard]] static Solution from_json(const nlohmann::json& json);

 private:
  std::shared_ptr<const SolutionForm> form_;
};

}  // namespace emden
