#pragma once

#include <array>
#include <span>

#include "problems/system/statement.hpp"

namespace emden {

/// How far out to cut each infinite end at first: past every point that the statement names and
/// every feature of its coefficients, and several times the length over which its terms balance.
/// `factor` multiplies that length.
[[nodiscard]] std::array<double, 2> first_cuts(const Statement& statement,
                                               std::span<const Constant> parameters,
                                               double factor = 1);

}  // namespace emden
