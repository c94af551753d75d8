#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace emden {

struct ReportOutcome {
  std::filesystem::path page;
  std::string summary;                ///< The findings, in a few lines of plain text.
  std::vector<std::string> warnings;  ///< Missing runs, damage, a missing gnuplot.
  bool passed = true;                 ///< False only for a reproduction that misses its test.
};

}  // namespace emden
