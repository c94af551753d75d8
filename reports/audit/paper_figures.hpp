#pragma once

#include <vector>

#include "reports/audit/papers.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// Every kind of figure that the paper has, drawn from our runs.
void add_paper_figures(Page& page, const Paper& paper, std::vector<Experiment> ours);

}  // namespace emden
