#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/statistics/sample.hpp"
#include "suite/store/run_record.hpp"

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

}  // namespace emden
