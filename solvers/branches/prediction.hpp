#pragma once

#include <span>

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// The polynomial through some answers, which lie at `places`, at `place`. The last gives the mesh.
[[nodiscard]] Neighbour extrapolated(std::span<const CheckedSolution* const> answers,
                                     std::span<const double> places, double place);

/// The most by which any unknown of an answer to `system` differs from a neighbour, over its size.
[[nodiscard]] double miss_of(const Neighbour& neighbour, const System& system,
                             const CheckedSolution& answer);

}  // namespace emden
