#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace emden {

/// A neuron's function, with derivatives of any order.
struct Activation;

[[nodiscard]] std::vector<std::string> activation_names();

/// Throws InputError, with the nearest valid name.
[[nodiscard]] const Activation& find_activation(std::string_view name);

/// The instruction set that the vector kernels use on this processor, such as "AVX2".
[[nodiscard]] std::string simd_target();

}  // namespace emden
