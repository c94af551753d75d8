#include "reports/common/runs.hpp"

#include <cmath>

namespace emden {

double error_at(const RunRecord& run, std::size_t point) {
  return point < run.errors.size() && std::isfinite(run.errors[point]) ? run.errors[point]
                                                                       : no_answer;
}

}  // namespace emden
