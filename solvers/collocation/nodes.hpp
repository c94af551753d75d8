#pragma once

#include <span>
#include <vector>

#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// Where a piece is collocated. Radau points include the far end, which damps stiff modes when
/// marching; Gauss points favour neither direction.
enum class Nodes { gauss, rightwards, leftwards };

/// `count` points in each piece of `mesh`.
[[nodiscard]] std::vector<double> collocation_points(std::span<const double> mesh, int count,
                                                     Nodes nodes);

/// The rule for integrals over the finished pieces and `mesh`, which has `points` points a piece.
/// Throws BudgetSpent if their nodes would not fit in memory.
[[nodiscard]] Quadrature quadrature_for(const SquareProblem& square, const Accuracy& accuracy,
                                        std::span<const double> mesh, const Piecewise& finished,
                                        int points);

}  // namespace emden
