#pragma once

#include <deque>

#include "reports/audit/audit.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// The paper's tables, each cell beside ours.
void add_published_tables(Page& page, const Audit& audit);

/// The cells that cannot be right, and why.
void add_misprints(Page& page, const Audit& audit);

/// The published minima and medians, or else means, to draw over our errors.
[[nodiscard]] std::vector<Curve> published_curves(const Paper& paper, const Experiment& ours);

/// tables/cells.csv
void export_cells(Page& page, const std::deque<Audit>& audits);

}  // namespace emden
