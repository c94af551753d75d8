#include "app/track/reference.hpp"

#include <array>
#include <cstdint>

namespace emden {

// Independent chains of arithmetic and table look-ups keep the core's units busy, as the kernels
// do, so that a neighbour on the same core slows this too. It calls no library, and its alignment
// keeps its speed from depending on the code around it.
[[gnu::aligned(64), gnu::noinline]] double reference_workload() {
  static constexpr std::array<double, 8> table = {0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875, 1};
  const volatile std::uint64_t unknown_to_the_compiler = 1;
  std::uint64_t state = unknown_to_the_compiler;
  double sum = 0;
  for (int step = 0; step < 1024; ++step) {
    state += 0x9e3779b97f4a7c15;
    const std::uint64_t mixed = (state ^ (state >> 30U)) * 0xbf58476d1ce4e5b9;
    const double u = table[mixed >> 61U];
    const double v = table[(mixed >> 40U) & 7U];
    const double w = table[(mixed >> 20U) & 7U];
    sum += (u * v + w) * (u - v * w) / (1 + u * u);
  }
  return sum;
}

}  // namespace emden
