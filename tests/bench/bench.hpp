#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "core/seed.hpp"

namespace emden {

/// Registers a benchmark whose name is GROUP/VARIANT/CASE; summarise.py reads these parts.
template <class Body>
benchmark::internal::Benchmark* add_benchmark(const std::string& name, Body body) {
  return benchmark::RegisterBenchmark(name.c_str(), body)->Unit(benchmark::kMicrosecond);
}

/// Registers a benchmark of whole runs. Repetition k is one call of `run(state, k)`, from 1, so
/// the variants of a case meet the same seeds.
template <class Run>
benchmark::internal::Benchmark* add_seeded_runs(const std::string& name, Run run) {
  const auto body = [run, seed = std::make_shared<int>(0)](benchmark::State& state) {
    run(state, ++*seed);
  };
  return add_benchmark(name, body)->Iterations(1);
}

inline std::vector<double> random_weights(std::size_t count) {
  Random random(1);
  std::vector<double> weights(count);
  std::ranges::generate(weights, [&] { return random.uniform(-1, 1); });
  return weights;
}

}  // namespace emden
