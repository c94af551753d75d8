#pragma once

#include <span>
#include <string>

#include "suite/solve/follow.hpp"
#include "suite/solve/solve.hpp"
#include "suite/solve/tabulate.hpp"

namespace emden {

// Results as one JSON object each.

/// With the solution and its first `derivatives` derivatives at `x`.
[[nodiscard]] std::string to_json(const SolveResult& result, std::span<const double> x,
                                  int derivatives = 0);
/// For an evolution equation, with one row of `x` for each of the times `t`.
[[nodiscard]] std::string to_json(const SolveResult& result, std::span<const double> x,
                                  std::span<const double> t);
[[nodiscard]] std::string to_json(const ParameterTable& table);
[[nodiscard]] std::string to_json(const FollowResult& branch);

}  // namespace emden
