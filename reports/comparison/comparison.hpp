#pragma once

#include <string>

#include "reports/comparison/reading.hpp"
#include "reports/writing/page.hpp"

namespace emden {

/// Ranks and compares the solvers, and writes the exports. Returns the ranking in plain text.
std::string add_comparison(Page& page, const Reading& reading);

}  // namespace emden
