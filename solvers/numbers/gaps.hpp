#pragma once

#include <span>
#include <vector>

#include "solvers/verdict/checked_solution.hpp"

namespace emden {

// Sizes and differences of functions, piece by piece.

/// A few points inside each piece of a mesh, two of them close to its ends.
[[nodiscard]] std::vector<double> piece_samples(std::span<const double> mesh);
/// For each piece, the largest magnitude among the values at those points. Infinite for a NaN.
[[nodiscard]] std::vector<double> largest_by_piece(std::span<const double> values);

/// How far two functions differ, laid out as the bounds `like` are.
[[nodiscard]] ErrorBounds gaps_between(const Piecewise& one, const Piecewise& other,
                                       const ErrorBounds& like);
/// The largest of such gaps or errors in the values of an answer's first `functions`, each over its
/// scale, or over its size where it has grown past that.
[[nodiscard]] double largest_share(const ErrorBounds& gaps, const CheckedSolution& answer,
                                   int functions);
/// Adds `factor` times gaps that are laid out as the bounds are.
void add_gaps(ErrorBounds& bounds, const ErrorBounds& gaps, double factor);

}  // namespace emden
