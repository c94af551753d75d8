#pragma once

#include <array>
#include <cmath>

namespace emden {

/// One of the six problems, as the baselines know it: they have no expression engine.
struct HandProblem {
  const char* name;
  int fourth_order;  ///< 1 to 3 for paper 1's problems, else 0.
  double eps;        ///< For paper 2's.

  [[nodiscard]] double exact(double x) const {
    const double q = 1 + x * x * x * x;
    if (fourth_order == 1) return std::log(q);
    if (fourth_order == 2) return 1 / std::sqrt(q);
    return fourth_order == 3 ? std::pow(q, 0.25) : q;
  }
  [[nodiscard]] double start_value() const { return fourth_order == 1 ? 0 : 1; }
  [[nodiscard]] int conditions() const { return fourth_order > 0 ? 4 : 2; }

  /// The largest error of `y` on 201 points, or the first found that reaches `enough`.
  template <class Function>
  [[nodiscard]] double max_error(Function y, double enough = HUGE_VAL) const {
    double largest = 0;
    for (int k = 200; k >= 0 && largest < enough; --k) {
      const double error = std::abs(y(k / 200.0) - exact(k / 200.0));
      largest = std::isnan(error) ? HUGE_VAL : std::fmax(largest, error);
    }
    return largest;
  }
};

inline constexpr std::array<HandProblem, 6> hand_problems{{{"ho-nsdm-1", 1, 0},
                                                           {"ho-nsdm-2", 2, 0},
                                                           {"ho-nsdm-3", 3, 0},
                                                           {"pantograph-1", 0, 1.0 / 4},
                                                           {"pantograph-2", 0, 1.0 / 32},
                                                           {"pantograph-3", 0, 1.0 / 128}}};

inline constexpr int hand_neurons = 10;
inline constexpr int hand_weights = 3 * hand_neurons;

}  // namespace emden
