#pragma once

#include <span>
#include <string>
#include <vector>

#include "reports/trends/history.hpp"

namespace emden {

enum class Change { first, none, improved, regressed };

/// One entry's measurement, judged against the entries before it.
struct TrendPoint {
  const HistoryEntry* entry = nullptr;
  double value = 0;
  double baseline = 0;
  Change change = Change::first;
  std::size_t began = 0;  ///< For a change, the point at which the value left the baseline.
};

/// One measurement: a time over one machine's entries, or a measure of quality over all entries.
struct Trend {
  std::string name;
  Quantity quantity = Quantity::time;
  std::vector<TrendPoint> points = {};
};

/// By what factor a quantity must change for an alarm.
[[nodiscard]] double alarm_factor(Quantity quantity);

/// Replays the times of one machine, and the quality of all, which does not depend on the machine.
/// A measurement has regressed if it is worse than its baseline by `alarm_factor` and by three
/// standard errors. The baseline is the best median of five entries in a row since the last
/// accepted one, regressions left out, so it does not follow a slow drift.
[[nodiscard]] std::vector<Trend> find_trends(std::span<const HistoryEntry> history,
                                             const std::string& machine);

/// How many measurements of the last entry have regressed.
[[nodiscard]] std::size_t count_regressions(std::span<const HistoryEntry> history);

}  // namespace emden
