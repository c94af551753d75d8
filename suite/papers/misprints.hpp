#pragma once

#include <vector>

#include "suite/papers/published.hpp"

namespace emden {

// Neither of these depends on any run of ours.

/// Marks the cells that no sample of magnitudes could give beside the others of their row, even
/// allowing for rounding. Those that are marked already count for nothing.
void mark_impossible_cells(std::vector<PublishedCell>& cells);

/// Marks the cells that one entry of a paper's `misprints` names. Throws InputError if it names
/// none.
void mark_misprint(const Yaml& entry, const std::vector<PaperProblem>& problems,
                   std::vector<PublishedCell>& cells);

}  // namespace emden
