#pragma once

#include <filesystem>

#include "reports/common/outcome.hpp"
#include "suite/papers/paper_study.hpp"
#include "suite/run/execute.hpp"

namespace emden {

/// Runs the papers' methods into `out`, and writes the report there. A search then writes each
/// choice into the paper's own file, unless that is built in. Throws InputError.
ReportOutcome reproduce(const ReproductionPlan& plan, const std::filesystem::path& out,
                        const RunOptions& options = {});

}  // namespace emden
