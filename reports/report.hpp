#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "suite/record/results.hpp"

namespace emden {

/// How a comparison is read. The reproduction report takes no options.
struct ReportOptions {
  /// A run succeeds if its largest error, over the solution's largest magnitude, is at most this.
  double target = 1e-3;
  /// Reads every run as its best so far after this many evaluations.
  std::optional<std::int64_t> budget;
};

struct ReportOutcome {
  std::filesystem::path page;
  std::string summary;                ///< The findings, in a few lines of plain text.
  std::vector<std::string> warnings;  ///< Missing runs, damage, a missing gnuplot.
  bool passed = true;                 ///< False only for a reproduction that misses its test.
};

/// Writes `out/report.md` with its figures, tables and exports, as suits `results.study.kind`.
/// The same results and options give the same bytes. Throws InputError.
ReportOutcome write_report(const Results& results, const std::filesystem::path& out,
                           const ReportOptions& options = {});

}  // namespace emden
