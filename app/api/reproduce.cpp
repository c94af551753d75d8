#include "app/api/reproduce.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/report.hpp"

namespace emden {

ReportOutcome reproduce(const ReproductionPlan& plan, const std::filesystem::path& out,
                        const RunOptions& options) {
  const Study study = make_reproduction(plan, options.stages);
  check_report_directory(out);
  run_study(study, out, options);
  ReportOutcome outcome = report_stored_runs({out}, out);
  for (std::size_t i = 0; i < std::min(plan.papers.size(), outcome.inferred.size()); ++i) {
    try {
      if (record_inference(plan.papers[i], study.papers[i], outcome.inferred[i]))
        outcome.summary += fmt::format("The choice is written in {}.\n", plan.papers[i]);
    } catch (const InputError& error) {
      // The search is not lost: the summary and the report have the block.
      outcome.warnings.emplace_back(error.what());
      outcome.passed = false;
    }
  }
  return outcome;
}

}  // namespace emden
