#include "reports/report.hpp"

#include <cmath>
#include <memory>

#include "core/error.hpp"
#include "core/files.hpp"
#include "reports/audit/reproduction.hpp"
#include "reports/common/provenance.hpp"
#include "reports/comparison/comparison.hpp"
#include "reports/render/numbers.hpp"
#include "suite/store/locks.hpp"

namespace emden {

namespace {

// Any other directory is left without a lock file.
std::unique_ptr<DirectoryLock> lock_if_results(const std::filesystem::path& directory) {
  if (!is_taken(directory / ".lock")) return nullptr;
  return std::make_unique<DirectoryLock>(directory);
}

}  // namespace

ReportOutcome write_report(const Results& results, const std::filesystem::path& out,
                           const ReportOptions& options) {
  const Study& study = results.study;
  const bool reproduction = study.kind == "reproduction";
  if (!std::isfinite(options.target) || options.target <= 0 || options.budget.value_or(1) <= 0) {
    throw InputError("a report's target and budget must be above zero");
  }
  if (reproduction && (options.budget || options.target != ReportOptions{}.target)) {
    throw InputError("a reproduction has no target, and cannot be read at a smaller budget",
                     "Those apply to comparisons.");
  }

  ReportOutcome outcome{out / "report.md", {}, cautions(results)};
  Page page(out);
  page.heading(1, study.title.empty() ? fmt::format("{}: {} on {}", study.name,
                                                    counted(study.solvers.size(), "solver"),
                                                    counted(study.problems.size(), "problem"))
                                      : study.title);
  for (const std::string& caution : outcome.warnings) page.say("> {}", markdown_text(caution));
  if (reproduction) {
    const ReproductionFindings findings = add_reproduction(page, results);
    outcome.summary = findings.summary;
    outcome.passed = findings.passed;
  } else {
    outcome.summary = add_comparison(page, ComparisonData(results, options.target, options.budget));
  }
  add_provenance(page, results);
  for (std::string& warning : page.write()) outcome.warnings.push_back(std::move(warning));
  return outcome;
}

ReportOutcome report_stored_runs(const std::vector<std::filesystem::path>& directories,
                                 const std::filesystem::path& out, const ReportOptions& options) {
  const auto lock = lock_if_results(out);
  return write_report(read_results(directories), out, options);
}

void check_report_directory(const std::filesystem::path& out) {
  const auto lock = lock_if_results(out);
  require_own_report(out);
}

}  // namespace emden
