#pragma once

#include "reports/common/outcome.hpp"
#include "reports/render/page.hpp"
#include "suite/store/results.hpp"

namespace emden {

/// Ranks each paper's combinations of candidates, and gives `outcome` the choices, unless runs are
/// missing.
void add_inference(Page& page, const Results& results, ReportOutcome& outcome);

}  // namespace emden
