#pragma once

#include <filesystem>
#include <span>

#include "reports/common/outcome.hpp"
#include "reports/trends/history.hpp"

namespace emden {

/// Writes `directory/report.md` on a history of one or more entries. The outcome has not passed if
/// the last entry has a regression and was not accepted.
ReportOutcome write_trend_page(std::span<const HistoryEntry> history,
                               const std::filesystem::path& directory);

}  // namespace emden
