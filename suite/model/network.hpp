#pragma once

#include <memory>
#include <span>

#include "suite/core/least_squares.hpp"
#include "suite/model/solution.hpp"
#include "suite/problem/problem.hpp"

namespace emden {

/// The papers' loss, mean(residual^2) + mean(condition error^2), on the grid a + h, ..., b, of
/// one network sum_j a_j activation(w_j x + b_j) for each unknown. The weights are each unknown's
/// in turn: every a, then every w, then every b. Throws InputError if it is too large.
[[nodiscard]] std::unique_ptr<LeastSquares> make_network_loss(const Problem& problem,
                                                              const NetworkSetup& setup);

/// The function that `weights` of that loss stand for.
[[nodiscard]] Solution network_solution(const Problem& problem, const NetworkSetup& setup,
                                        std::span<const double> weights);

/// The same loss for any solution, on a grid of `points` points.
[[nodiscard]] double papers_loss(const Problem& problem, const Solution& solution, int points);

}  // namespace emden
