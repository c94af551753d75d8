#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace emden {

struct ReportOutcome {
  std::filesystem::path page;
  std::string summary;                ///< The findings, in a few lines of plain text.
  std::vector<std::string> warnings;  ///< Missing runs, damage, a missing gnuplot.
  bool passed = true;  ///< False for a reproduction that misses its test, or an unfinished search.
  /// From a finished search: for each paper in turn, the `inferred` block of its file.
  std::vector<std::string> inferred = {};
};

}  // namespace emden
