#include <fmt/chrono.h>

#include <algorithm>

#include "app/cli/progress.hpp"
#include "app/cli/report_output.hpp"
#include "app/track/measure.hpp"
#include "core/files.hpp"
#include "reports/trends/alarms.hpp"
#include "reports/trends/trend_page.hpp"
#include "suite/store/locks.hpp"

namespace emden {
namespace {

HistoryEntry measure_this_build(std::vector<HistoryEntry> history, int seconds) {
  const Provenance build = current_provenance();
  HistoryEntry& entry = history.emplace_back();
  entry.date = fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(std::time(nullptr)));
  entry.version = build.version;
  entry.commit = build.commit;
  entry.machine =
      fmt::format("{}, {}, {}, {}", build.processor, build.simd, build.compiler, build.build_type);

  constexpr double speed_share = 0.75;
  ProgressBar bar("%");
  const auto show = [&](double share) { bar.show(static_cast<std::int64_t>(100 * share), 100); };
  measure_speed(
      entry, speed_share * seconds, [&] { return count_regressions(history) > 0; },
      [&](double done) { show(speed_share * done); });
  measure_quality(entry, std::clamp(seconds / 2, 3, 100),
                  [&](double done) { show(speed_share + (1 - speed_share) * done); });
  return entry;
}

}  // namespace

Exit track_command(Arguments& arguments) {
  std::string name;
  int seconds = 60;
  bool accept = false;
  arguments.text("--history", name, "DIR", "Where the history and its page are kept");
  arguments.require("--history");
  arguments.integer("--seconds", seconds, 1, 3600, "About how much CPU time to measure for");
  arguments.flag("--accept", accept, "Make this build the new baseline, after an intended change");
  arguments.parse();

  // Faults are found before the minute of measuring.
  const std::filesystem::path directory = name;
  check_report_directory(directory);
  std::vector<HistoryEntry> history = read_history(directory);
  make_directories(directory);

  HistoryEntry entry = measure_this_build(std::move(history), seconds);
  entry.accepted = accept;
  const DirectoryLock lock(directory);
  append_to_history(directory, entry);
  return print_outcome(write_trend_page(read_history(directory), directory));
}

}  // namespace emden
