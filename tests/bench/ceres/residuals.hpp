#pragma once

#include <array>

#include "tests/bench/papers_by_hand.hpp"

namespace emden {

/// A problem's residuals for the Ceres baseline, with a Jacobian derived by hand: 10 neurons on 40
/// Chebyshev points, the equation multiplied as in paper 1, and its conditions weighted by 10.
class HandResiduals {
 public:
  static constexpr int points = 40;

  explicit HandResiduals(const HandProblem& problem);

  [[nodiscard]] int count() const { return points + problem_.conditions(); }
  [[nodiscard]] double point(int i) const { return x_.at(i); }
  [[nodiscard]] double activation(double s) const;
  [[nodiscard]] double network(const double* weights, double x) const;

  /// `jacobian` is row-major, and may be null. False if a residual is huge or not finite.
  bool evaluate(const double* weights, double* residuals, double* jacobian) const;

 private:
  HandProblem problem_;
  std::array<double, points> x_{};
  std::array<double, points> scale_{};
};

}  // namespace emden
