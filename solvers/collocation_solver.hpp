#pragma once

#include <memory>

#include "solvers/solver.hpp"

namespace emden {

/// The functions that make up each piece.
enum class PieceBasis {
  gaussian,  ///< Fixed bells, jittered by the seed. With `neurons` set, one network is fitted
             ///< after.
  chebyshev,
};

/// Adaptive piecewise collocation, which checks its own answer. Its budget covers the check too.
[[nodiscard]] std::shared_ptr<const Solver> collocation_solver(const std::string& name,
                                                               PieceBasis basis);

/// The verdict on an answer that came from elsewhere, such as a chain of stages.
[[nodiscard]] Verdict judge(const System& system, const Solution& answer, double tolerance,
                            const std::atomic<bool>* cancel = nullptr);

}  // namespace emden
