#include "reports/common/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "reports/render/numbers.hpp"

namespace emden {
namespace {

constexpr std::size_t max_listed = 50;

void add_long_table(Page& page, const std::string& name, Table table) {
  page.export_table(name, table);
  if (table.rows.size() > max_listed) {
    page.say("The first {0} rows of [tables/{1}.csv](tables/{1}.csv):", max_listed, name);
    table.rows.resize(max_listed);
  }
  page.table(table);
}

}  // namespace

std::string time_heading(const Results& results, const std::string& heading) {
  return results.machines.size() > 1 ? heading + " (mixed)" : heading;
}

std::vector<std::string> cautions(const Results& results) {
  std::vector<std::string> lines;
  std::int64_t missing = 0;
  for (const MissingRuns& runs : results.missing) missing += runs.count;
  if (missing > 0) {
    lines.push_back(fmt::format(
        "The study is unfinished: it lacks {} of its {}. The report uses the others, and lists the "
        "missing ones at its end.",
        fixed(static_cast<double>(missing)).text, counted(results.study.run_count(), "run")));
  }
  if (!results.damage.empty()) {
    const Damage& first = results.damage.front();
    lines.push_back(fmt::format("Damaged and left out: {}, the first at {}:{} ({}).",
                                counted(results.damage.size(), "stored line"), first.file,
                                first.line, first.cause));
  }
  if (results.machines.size() > 1) {
    lines.push_back(
        fmt::format("The runs come from {} builds or processors. Times marked \"mixed\" pool them, "
                    "so compare evaluations instead.",
                    results.machines.size()));
  }
  return lines;
}

void add_provenance(Page& page, const Results& results) {
  const Study& study = results.study;
  page.heading(2, "Provenance");
  page.say(
      "The study's seed is {}. `emden report` writes this page again from the stored runs, and "
      "`emden verify` repeats them.",
      study.seed);
  if (results.left_out > 0) {
    page.say("The study as last run does not ask for {} stored with it.",
             counted(results.left_out, "run"));
  }
  std::map<std::string, double> runs_by_machine;
  for (const std::vector<RunRecord>& runs : results.runs) {
    for (const RunRecord& run : runs) ++runs_by_machine[run.timing.machine];
  }
  Table machines{{"Runs", "emden", "Compiler", "Processor", "SIMD", "Libraries"}};
  for (const Provenance& machine : results.machines) {
    std::vector<std::string> libraries;
    for (const auto& [name, version] : machine.libraries)
      libraries.push_back(fmt::format("{} {}", name, version));
    machines.rows.push_back({fixed(runs_by_machine[machine.id()]),
                             fmt::format("{} ({})", machine.version, machine.commit),
                             fmt::format("{}, {}", machine.compiler, machine.build_type),
                             machine.processor, machine.simd,
                             fmt::to_string(fmt::join(libraries, ", "))});
  }
  if (!machines.rows.empty()) page.table(machines);

  if (!results.missing.empty()) {
    page.heading(3, "Missing runs");
    Table table{{"Problem", "Solver", "Missing runs"}};
    for (const MissingRuns& runs : results.missing) {
      const Series& series = study.series[runs.series];
      table.rows.push_back(
          {study.problems[series.problem].label, study.solvers[series.solver].label, runs.runs});
    }
    add_long_table(page, "missing-runs", std::move(table));
  }
  if (!results.damage.empty()) {
    page.heading(3, "Damaged lines");
    Table table{{"Directory", "File", "Line", "Cause"}};
    for (const Damage& damage : results.damage) {
      table.rows.push_back({static_cast<double>(damage.directory + 1), damage.file,
                            static_cast<double>(damage.line), damage.cause});
    }
    add_long_table(page, "damaged-lines", std::move(table));
  }
}

}  // namespace emden
