#pragma once

#include "reports/comparison/ranking.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// Each problem's tables, tests and figures, and their exports.
void add_problem_sections(Page& page, const ComparisonData& comparison, const Ranking& ranking);

}  // namespace emden
