#pragma once

#include <array>
#include <string_view>

#include "reports/statistics/sample.hpp"

namespace emden {

/// A statistic as the papers' tables head it.
struct StatisticColumn {
  std::string_view key;  ///< As in `PublishedCell::statistic`.
  const char* heading;
  const char* plural;
  Statistic of;
};

inline constexpr std::array<StatisticColumn, 6> statistic_columns{{
    {"min", "Min", "minima", &Sample::min},
    {"max", "Max", "maxima", &Sample::max},
    {"mean", "Mean", "means", &Sample::mean},
    {"median", "Median", "medians", &Sample::median},
    {"sir", "SIR", "SIRs", &Sample::sir},
    {"std", "STD", "STDs", &Sample::standard_deviation},
}};

}  // namespace emden
