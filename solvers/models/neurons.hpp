#pragma once

#include <cstddef>
#include <span>

namespace emden {

/// The weights of sum_j a_j activation(w_j x + b_j), in the papers' order: every a, then every w,
/// then every b. Only this class, the model and its kernels know that order.
template <class Number>
struct Neurons {
  explicit Neurons(std::span<Number> weights)
      : count(weights.size() / 3), a(weights.data()), w(a + count), b(w + count) {}

  std::size_t count;
  Number* a;
  Number* w;
  Number* b;
};

[[nodiscard]] constexpr std::size_t weights_in(std::size_t neurons) { return 3 * neurons; }

/// Unknown number `unknown` among the weights of one network of `neurons` for each.
template <class Number>
[[nodiscard]] std::span<Number> network_of(std::span<Number> weights, std::size_t neurons,
                                           std::size_t unknown) {
  return weights.subspan(unknown * weights_in(neurons), weights_in(neurons));
}

}  // namespace emden
