#pragma once

#include <vector>

#include "solvers/optimizers/stage.hpp"

namespace emden {

[[nodiscard]] Option gradient_option();

/// The gradient, by the method that this option names.
class GradientMethod {
 public:
  GradientMethod(Objective& objective, const Options& options);

  [[nodiscard]] bool is_exact() const { return losses_a_weight_ == 0; }
  [[nodiscard]] std::int64_t price() const;
  /// Differences need `loss`, the loss at `weights`. Returns it, or the exact method's own.
  double compute(std::span<const double> weights, double loss, std::span<double> gradient) const;

 private:
  Objective& objective_;
  int losses_a_weight_;
};

/// iterations, evaluations, target, ftol, xtol and resume. None is a limit by default.
[[nodiscard]] std::vector<Option> stopping_options();

/// The value of an option for which 0 means no limit.
[[nodiscard]] std::int64_t limit_of(const Options& options, std::string_view name);

/// Gives a stage with those options finite differences and finite limits: the way in which papers
/// of this kind call MATLAB's fmincon.
[[nodiscard]] Stage with_fmincon_defaults(Stage stage);

}  // namespace emden
