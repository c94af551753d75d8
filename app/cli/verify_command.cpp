#include <fmt/format.h>

#include <algorithm>

#include "app/cli/command.hpp"
#include "app/cli/progress.hpp"
#include "suite/run/verify.hpp"

namespace emden {
namespace {

void print_findings(const Verification& found) {
  fmt::print("Stored runs with a sound checksum: {}.\n", found.stored);
  if (found.missing > 0) fmt::print("Runs of the study that are missing: {}.\n", found.missing);
  if (found.left_out > 0) {
    fmt::print("Other runs, outside the study and not repeated: {}.\n", found.left_out);
  }
  fmt::print("Runs whose weights give their stored loss and errors: {}.\n", found.rescored);
  fmt::print("Runs repeated: {}, of which identical: {}.\n", found.repeated, found.identical);
  if (found.unrepeatable > 0) {
    fmt::print("Runs that need a stage which this program lacks, or has revised: {}.\n",
               found.unrepeatable);
  }
  for (const std::string& machine : found.machines) {
    fmt::print("Runs were stored by another build or processor: {}.\n", machine);
  }
  constexpr std::size_t max_shown = 20;
  for (std::size_t i = 0; i < std::min(found.faults.size(), max_shown); ++i) {
    fmt::print("fault: {}\n", found.faults[i]);
  }
}

std::string verdict(const Verification& found) {
  if (!found.faults.empty()) return fmt::format("Not verified. Faults: {}.", found.faults.size());
  if (found.stored == 0) return "Not verified: no run is stored.";
  if (found.excused > 0) {
    return fmt::format(
        "Verified by their weights. The {} repeats that differ are of runs from "
        "another build or processor, where other bits are expected.",
        found.excused);
  }
  if (found.repeated == 0) return "Verified by their weights alone.";
  return "Verified: every repeat is identical.";
}

}  // namespace

Exit verify_command(Arguments& arguments) {
  std::string directory;
  std::optional<std::int64_t> sample;
  int threads = 0;
  arguments.text("DIR", directory, "", "A results directory");
  arguments.integer("--sample", sample, 0, max_study_runs,
                    "Repeat only this many runs, spread over the study; by default, all");
  arguments.threads(threads);
  arguments.parse();

  ProgressBar bar;
  const Verification found = verify(directory, sample, bar.run_options(threads));
  print_findings(found);
  fmt::print("{}\n", verdict(found));
  return found.passed() ? Exit::success : Exit::no;
}

}  // namespace emden
