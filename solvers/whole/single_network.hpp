#pragma once

#include "solvers/whole/verified.hpp"

namespace emden {

/// Trains one network in the papers' form for each unknown, until it is within `tolerance` of
/// `piecewise.check` or about a second's work is spent. Returns the nearest one.
///
/// The piecewise network supplies the start, and the linearised equation by whose inverse the
/// residuals are weighted. The loss then measures the error, to first order, whatever the
/// equation's order, scaling or singular coefficients.
[[nodiscard]] Solution train_single_network(const Problem& problem, const Verified& piecewise,
                                            int neurons, double tolerance, Seed seed,
                                            Effort& effort);

}  // namespace emden
