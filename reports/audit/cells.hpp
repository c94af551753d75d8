#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "reports/audit/papers.hpp"

namespace emden {

/// Ours against the paper's. Every published figure is one where smaller is better.
enum class Agreement { agrees, better, worse, misprinted, no_runs };

/// A cell of a published table, beside ours.
struct JudgedCell {
  int paper = 0;
  int table = 0;
  std::string problem;
  double x = std::nan("");  ///< Only in the error tables.
  std::string column;
  std::string group;  ///< The cells that the summary counts together, such as "medians".
  std::string printed;
  double published = 0;
  double ours = std::nan("");
  /// The 95% prediction interval for this cell in another 30-run study of ours.
  Interval plausible{std::nan(""), std::nan("")};
  Agreement agreement = Agreement::no_runs;
};

/// Every cell of the paper's tables, row by row.
[[nodiscard]] std::vector<JudgedCell> judge_cells(const Paper& paper,
                                                  const std::vector<Experiment>& ours);

[[nodiscard]] std::string to_text(Agreement agreement);

}  // namespace emden
