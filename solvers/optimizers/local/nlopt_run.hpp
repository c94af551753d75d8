#pragma once

#include <nlopt.h>

#include "solvers/optimizers/stage.hpp"

namespace emden {

/// Runs an NLopt algorithm from `objective.start()`, with the options of `nlopt_stages`.
///
/// NLopt counts no iterations. Here one is a request for a gradient at a new point, which for
/// SLSQP opens each line search, or any request of a method without derivatives.
[[nodiscard]] Stop run_nlopt(nlopt_algorithm algorithm, Objective& objective,
                             const Options& options, Seed seed);

}  // namespace emden
