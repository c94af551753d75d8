#pragma once

#include <cstdint>
#include <span>

#include "tests/bench/papers_by_hand.hpp"

namespace emden {

// The papers' methods as one would write them with stock tools: a scalar libm loss, pagmo's sga or
// pso in [-1, 1], then NLopt's SLSQP with forward differences, under the papers' limits.

[[nodiscard]] double plain_loss(const HandProblem& problem, std::span<const double> weights);

struct PlainRun {
  std::int64_t evaluations = 0;
  int iterations = 0;
  double max_error = 0;
};

[[nodiscard]] PlainRun plain_run(const HandProblem& problem, unsigned seed);

}  // namespace emden
