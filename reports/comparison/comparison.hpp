#pragma once

#include <string>

#include "reports/comparison/comparison_data.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// Ranks and compares the solvers, and writes the exports. Returns the ranking in plain text.
std::string add_comparison(Page& page, const ComparisonData& comparison);

}  // namespace emden
