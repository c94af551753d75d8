#pragma once

#include <string>

#include "solvers/verdict/verdict.hpp"

namespace emden {

/// A reason, and what to try.
struct Words {
  std::string reason;
  std::string advice;
};

/// For the statuses of problems that ask for numbers, from `met_only_at_cut` to `no_best_fit`.

[[nodiscard]] Words words_on_numbers(const Finding& finding, const System& system);

/// What there is to add to the reason of a fit that is solved. It may be empty.
[[nodiscard]] std::string notes_on_fit(const Finding& finding);

}  // namespace emden
