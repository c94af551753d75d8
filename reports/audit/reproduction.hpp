#pragma once

#include "reports/common/outcome.hpp"
#include "reports/render/page.hpp"
#include "suite/store/results.hpp"

namespace emden {

/// Sets the runs beside the tables of the study's papers, and gives `outcome` the verdict.
void add_reproduction(Page& page, const Results& results, ReportOutcome& outcome);

}  // namespace emden
