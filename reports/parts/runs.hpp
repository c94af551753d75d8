#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/statistics/sample.hpp"
#include "reports/writing/page.hpp"
#include "suite/record/results.hpp"

namespace emden {

/// One number from each run: `field` is a function or a pointer to a member.
template <class Runs, class Field>
[[nodiscard]] std::vector<double> values_of(const Runs& runs, Field field) {
  std::vector<double> values;
  values.reserve(runs.size());
  for (const auto& run : runs) values.push_back(static_cast<double>(std::invoke(field, run)));
  return values;
}

template <class Runs, class Field>
[[nodiscard]] Sample sample_of(const Runs& runs, Field field) {
  return Sample(values_of(runs, field));
}

/// The true value minus the run's answer at one of the table's points; infinite if it has none.
[[nodiscard]] double error_at(const RunRecord& run, std::size_t point);
[[nodiscard]] Sample absolute_errors_at(const std::vector<RunRecord>& runs, std::size_t point);

/// A heading for a column of times, marked if they come from unlike builds or processors.
[[nodiscard]] std::string time_heading(const Results& results, const std::string& heading);

/// What a reader must know before any figure: missing runs, damage, unlike machines. Plain text.
[[nodiscard]] std::vector<std::string> cautions(const Results& results);

/// The closing section: the builds that made the runs, and which runs are missing.
void add_provenance(Page& page, const Results& results);

}  // namespace emden
