#pragma once

#include "solvers/solver.hpp"

namespace emden {

/// A solver's answer as the problem's file would have it: its functions alone, and in x. A number
/// that cannot be told from 0 is given as 0.
[[nodiscard]] Judged as_written(Judged posed, const System& system);

}  // namespace emden
