#pragma once

#include <string>
#include <vector>

#include "reports/render/page.hpp"
#include "suite/store/results.hpp"

namespace emden {

/// A heading for a column of times, marked if they come from unlike builds or processors.
[[nodiscard]] std::string time_heading(const Results& results, const std::string& heading);

/// What a reader must know before any figure: missing runs, damage, unlike machines. Plain text.
[[nodiscard]] std::vector<std::string> cautions(const Results& results);

/// The closing section: the builds that made the runs, and which runs are missing.
void add_provenance(Page& page, const Results& results);

}  // namespace emden
