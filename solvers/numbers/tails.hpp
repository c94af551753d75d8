#pragma once

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// The same system with its cuts `factor` times as far out as these.
[[nodiscard]] System cut_at(const System& system, std::array<double, 2> cuts, double factor = 1);

/// Where distances to a cut are measured from, in the system's variable.
[[nodiscard]] double cut_origin(const System& system);

/// A solution on a cut domain, continued to infinity. An unknown that grows like x or x^2 up to the
/// cut goes on as that polynomial, and any other keeps its last value.
[[nodiscard]] Piecewise with_tails(const System& system, Piecewise function);

/// The same for an answer and its errors. Those of a tail that grows, grow likewise.
void add_tails(const System& system, CheckedSolution& answer);

/// Adds points to a mesh, so that no piece between `from` and the cuts of `system` reaches more
/// than `ratio` times as far out as it begins.
void add_far_points(const System& system, std::array<double, 2> from, double ratio,
                    std::vector<double>& mesh);

}  // namespace emden
