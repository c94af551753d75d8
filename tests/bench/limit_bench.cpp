// The loss for each neuron and point, beside the processor's peak rate and a bare exponential.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/limit_bench.cpp"
#include <hwy/foreach_target.h>

#include "core/numerics/vector_math-inl.hpp"
#include "problems/files/problem.hpp"
#include "solvers/models/activation.hpp"
#include "solvers/models/papers_loss.hpp"
#include "tests/bench/bench.hpp"

HWY_BEFORE_NAMESPACE();
namespace emden::HWY_NAMESPACE {

void exponentials(const double* from, double* to, std::size_t count) {
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    store(hn::Exp(Tag(), load(from + i)), to + i);
  }
}

// Twelve independent chains keep every multiply-add unit busy. Returns the number of values.
std::size_t multiply_adds(double* values) {
  constexpr std::size_t chains = 12;
  constexpr std::size_t steps = 1000;
  const Vector factor = load(values + chains * max_lanes);
  Vector sums[chains];
  for (std::size_t i = 0; i < chains; ++i) sums[i] = load(values + i * max_lanes);
  for (std::size_t step = 0; step < steps; ++step) {
#pragma GCC unroll 12
    for (Vector& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  for (std::size_t i = 0; i < chains; ++i) store(sums[i], values + i * max_lanes);
  return chains * steps * hn::Lanes(Tag());
}

}  // namespace emden::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace emden {

HWY_EXPORT(exponentials);
HWY_EXPORT(multiply_adds);

namespace {

void time_multiply_adds(benchmark::State& state) {
  std::vector<double> values = random_weights(1024);
  std::size_t count = 0;
  while (state.KeepRunning()) count = HWY_DYNAMIC_DISPATCH(multiply_adds)(values.data());
  state.counters["values"] = static_cast<double>(count);
}

void time_exponentials(benchmark::State& state) {
  const std::vector<double> from = random_weights(1024);
  std::vector<double> to(from.size());
  while (state.KeepRunning()) HWY_DYNAMIC_DISPATCH(exponentials)(from.data(), to.data(), to.size());
  state.counters["values"] = static_cast<double>(from.size());
}

void time_loss(benchmark::State& state, const NetworkSetup& setup) {
  const Problem problem = parse_problem(
      "{domain: [0, 1], equation: y'' + 2/x*y' + y^5 = 0, conditions: [y(0) = 1, y'(0) = 0]}",
      "lane-emden");
  const auto loss = make_papers_loss(*problem.system, setup);
  const std::vector<double> weights = random_weights(loss->weight_count());
  while (state.KeepRunning()) benchmark::DoNotOptimize(loss->loss(weights));
  state.counters["values"] = setup.neurons * (setup.points + 1);
}

[[maybe_unused]] const bool limits_added = [] {
  benchmark::AddCustomContext("simd", simd_target());
  add_benchmark("limit/value/multiply-add", time_multiply_adds);
  add_benchmark("limit/value/Highway's exp", time_exponentials);
  for (const std::string activation : {"log-sigmoid", "gudermannian"}) {
    add_benchmark("limit/value/" + activation + " 10x20", [=](benchmark::State& state) {
      time_loss(state, {activation, 10, 20});
    });
    add_benchmark("limit/value/" + activation + " 100x1000", [=](benchmark::State& state) {
      time_loss(state, {activation, 100, 1000});
    });
  }
  return true;
}();

}  // namespace
}  // namespace emden
#endif
