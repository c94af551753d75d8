#pragma once

#include "reports/comparison/ranking.hpp"
#include "reports/writing/page.hpp"

namespace emden {

/// Each problem's tables, tests and figures, and their exports.
void add_problem_sections(Page& page, const Reading& reading, const Ranking& ranking);

}  // namespace emden
