#pragma once

#include <filesystem>
#include <vector>

#include "app/cli/command.hpp"
#include "reports/report.hpp"

namespace emden {

/// The options that every command with a comparison report shares: --target.
void declare_report_options(Arguments& arguments, ReportOptions& options);

/// Prints a report's findings and warnings.
Exit print_outcome(const ReportOutcome& outcome);

/// Writes the report on the runs stored in `directories`, and prints its outcome.
Exit report_on(const std::vector<std::filesystem::path>& directories,
               const std::filesystem::path& out, const ReportOptions& options = {});

}  // namespace emden
