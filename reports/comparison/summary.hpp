#pragma once

#include <string>

#include "reports/comparison/ranking.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// The ranking, and which differences are significant. Returns the same in plain text.
std::string add_ranking(Page& page, const ComparisonData& comparison, const Ranking& ranking);

/// Significant wins for each pair of solvers, and the tests across problems.
void add_significance(Page& page, const ComparisonData& comparison, const Ranking& ranking);

}  // namespace emden
