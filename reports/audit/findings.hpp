#pragma once

#include <deque>

#include "reports/audit/audit.hpp"
#include "reports/common/outcome.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// The opening of a reproduction's report: whether it passes, and what a reader must know. The same
/// goes into `outcome`.
void add_findings(Page& page, const std::deque<Audit>& audits, ReportOutcome& outcome);

}  // namespace emden
