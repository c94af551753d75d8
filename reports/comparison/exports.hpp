#pragma once

#include "reports/comparison/ranking.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// tables/runs.csv: one row for each run, as the report reads it.
void export_runs(Page& page, const ComparisonData& comparison);

/// iohprofiler/: a folder for each solver, as IOHanalyzer and IOHinspector read them. The
/// objective is the loss, and a further column holds the largest absolute error.
void export_iohprofiler(Page& page, const ComparisonData& comparison);

}  // namespace emden
