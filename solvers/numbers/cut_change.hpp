#pragma once

#include <optional>

#include "problems/system/system.hpp"
#include "solvers/verdict/checked_solution.hpp"

namespace emden {

/// One answer at one cut.
struct AtCut {
  System system;
  CheckedSolution found;
};

/// How much has changed from one cut to the next, beyond what the two answers' own errors explain.
/// All is in the tolerance's measure.
struct CutChange {
  double worst = 0;      ///< Of the functions, what conditions read at infinity, and the numbers.
  double functions = 0;  ///< Of those alone.
  double near = 0;       ///< The same, in the inner part of the first cut.
  std::string name;      ///< Of what changed most.
  std::optional<std::size_t> condition;  ///< One that is far from holding short of the cut.
  ErrorBounds gaps;                      ///< Laid out as the newer answer's errors are.
};

/// `extended` is the last answer with its tails, and `first` the first cuts.
[[nodiscard]] CutChange change_between(const AtCut& last, const Piecewise& extended,
                                       const AtCut& next, std::array<double, 2> first,
                                       double tolerance);

}  // namespace emden
