#include "reports/common/runs.hpp"

#include <cmath>

namespace emden {

double error_at(const RunRecord& run, std::size_t point) {
  return point < run.errors.size() && std::isfinite(run.errors[point]) ? run.errors[point]
                                                                       : no_answer;
}

Sample absolute_errors_at(const std::vector<RunRecord>& runs, std::size_t point) {
  return sample_of(runs, [&](const RunRecord& run) { return std::abs(error_at(run, point)); });
}

}  // namespace emden
