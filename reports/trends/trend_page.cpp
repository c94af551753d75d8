#include "reports/trends/trend_page.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "reports/render/numbers.hpp"
#include "reports/render/page.hpp"
#include "reports/trends/alarms.hpp"

namespace emden {
namespace {

constexpr std::size_t max_points_drawn = 365;
constexpr std::size_t max_changes_listed = 100;

std::string to_text(const TrendPoint& point) {
  constexpr std::array names = {"new baseline", "no change", "improved", "REGRESSED"};
  if (point.change == Change::regressed && point.entry->accepted) return "worse, accepted";
  return names.at(static_cast<std::size_t>(point.change));
}

bool changed(const TrendPoint& point) {
  return point.change == Change::improved || point.change == Change::regressed;
}

Cell value_cell(const Trend& trend, double value) {
  return trend.quantity == Quantity::success ? percent(value) : rounded(value);
}

std::string factor(const TrendPoint& point) {
  return "×" + rounded(point.value / point.baseline).text;
}

std::string commit_of(const HistoryEntry& entry) {
  return fmt::format("{} ({})", entry.commit, entry.date);
}

Table latest_table(const std::vector<Trend>& trends, const HistoryEntry& latest) {
  Table table{{"Measurement", "Now", "Baseline", "Ratio", "Verdict", "Since"}};
  for (const Trend& trend : trends) {
    const TrendPoint& point = trend.points.back();
    if (point.entry != &latest) continue;
    table.rows.push_back({trend.name, value_cell(trend, point.value),
                          value_cell(trend, point.baseline), factor(point), to_text(point),
                          changed(point) ? commit_of(*trend.points[point.began].entry) : ""});
    table.rows.back()[4].strong = changed(point);
  }
  return table;
}

void add_changes(Page& page, const std::vector<Trend>& trends) {
  std::vector<std::pair<const HistoryEntry*, Row>> changes;
  for (const Trend& trend : trends) {
    for (std::size_t i = 1; i < trend.points.size(); ++i) {
      const TrendPoint& point = trend.points[i];
      const TrendPoint& before = trend.points[i - 1];
      if (!changed(point) || (before.change == point.change && before.began == point.began))
        continue;
      const HistoryEntry* began = trend.points[point.began].entry;
      changes.emplace_back(
          began, Row{commit_of(*began), trend.points[point.began - 1].entry->commit, trend.name,
                     factor(point), to_text(point)});
    }
  }
  if (changes.empty()) return;
  std::ranges::stable_sort(changes, [](const auto& a, const auto& b) { return a.first > b.first; });
  changes.resize(std::min(changes.size(), max_changes_listed));
  Table table{{"Began at commit", "Commit measured before", "Measurement", "Ratio", "Verdict"}};
  for (auto& change : changes) table.rows.push_back(std::move(change.second));
  page.say("Changes, newest first:");
  page.table(table);
}

Panel trend_panel(const Trend& trend) {
  constexpr std::array units = {"time / reference", "relative error", "share of runs",
                                "evaluations"};
  Panel panel{.title = trend.name,
              .x = {.label = "commit"},
              .y = {.label = units.at(static_cast<std::size_t>(trend.quantity)),
                    .log = trend.quantity == Quantity::error},
              .curves = {{.name = "baseline", .look = black_look},
                         {.name = "least change that can raise an alarm", .look = 6},
                         {.name = "measured", .mark = Mark::points, .look = 0},
                         {.name = "regression", .mark = Mark::points, .look = 1}}};
  const std::size_t count = std::min(trend.points.size(), max_points_drawn);
  const std::span<const TrendPoint> points = std::span(trend.points).last(count);
  const double worse = trend.quantity == Quantity::success ? 1 / alarm_factor(trend.quantity)
                                                           : alarm_factor(trend.quantity);
  const auto add = [&](std::size_t curve, double x, double y) {
    panel.curves[curve].x.push_back(x);
    panel.curves[curve].y.push_back(y);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const auto x = static_cast<double>(i);
    for (const double side : {-0.5, 0.5}) {
      add(0, x + side, points[i].baseline);
      add(1, x + side, points[i].baseline * worse);
    }
    add(points[i].change == Change::regressed ? 3 : 2, x, points[i].value);
    if ((count - 1 - i) % ((count + 3) / 4) == 0)
      panel.x.ticks.emplace_back(x, points[i].entry->commit.substr(0, 7));
  }
  return panel;
}

bool is_time(const Trend& trend) { return trend.quantity == Quantity::time; }

void add_trends(Page& page, const std::string& heading, const std::string& figure_name,
                const std::vector<Trend>& trends) {
  if (trends.empty()) return;
  page.heading(2, heading);
  add_changes(page, trends);
  Figure figure{{}, 2, 130};
  for (const Trend& trend : trends) figure.panels.push_back(trend_panel(trend));
  page.figure(figure_name, "Each measurement over the commits", std::move(figure));
}

}  // namespace

ReportOutcome write_trend_page(std::span<const HistoryEntry> history,
                               const std::filesystem::path& directory) {
  const HistoryEntry& latest = history.back();
  const std::vector<Trend> trends = find_trends(history, latest.machine);
  const std::size_t regressions = count_regressions(history);
  std::string headline =
      regressions > 0 ? counted(regressions, "regression") + "." : "No regression.";
  if (latest.accepted) headline = "Accepted as the new baseline.";
  if (history.size() == 1) {
    headline = "This is the first entry, and the baseline.";
  } else if (std::ranges::count(history, latest.machine, &HistoryEntry::machine) == 1) {
    headline += " This machine is new, so only quality was compared.";
  }

  ReportOutcome outcome{directory / "report.md", {}, {}, regressions == 0 || latest.accepted};
  const Table table = latest_table(trends, latest);
  for (const Row& row : table.rows) {
    outcome.summary +=
        fmt::format("{:<42}{:>10}{:>9}  {}{}\n", row[0].text, row[1].text, row[3].text, row[4].text,
                    row[5].text.empty() ? "" : " since " + printable(row[5].text));
  }
  outcome.summary +=
      fmt::format("\n{}{}\n", headline,
                  outcome.passed ? "" : " If the change is intended, run again with --accept.");

  Page page(directory);
  page.heading(1, "emden's performance over time");
  page.say("**{}** The latest entry is commit {}, on {}.", headline,
           markdown_text(commit_of(latest)), markdown_text(latest.machine));
  page.table(table);
  page.say(
      "Times are multiples of a fixed reference workload, which took {} µs. An alarm needs both "
      "size and significance: a factor of {} in time, {} in error, or {} in success rate or "
      "evaluations, "
      "and three standard errors. The baseline is the best median of five entries in a row since "
      "the last `emden track --accept`. Times are compared within one machine, and quality across "
      "all.",
      rounded(1e6 * latest.reference_seconds).text, alarm_factor(Quantity::time),
      alarm_factor(Quantity::error), alarm_factor(Quantity::success));
  std::vector<Trend> quality = trends;
  std::erase_if(quality, is_time);
  add_trends(page, "Quality on all machines", "quality", quality);
  std::set<std::string> seen;
  for (auto entry = history.rbegin(); entry != history.rend(); ++entry) {
    if (!seen.insert(entry->machine).second) continue;
    std::vector<Trend> times = find_trends(history, entry->machine);
    std::erase_if(times, std::not_fn(is_time));
    add_trends(page, "Times on " + entry->machine, fmt::format("times-{}", seen.size()), times);
  }
  outcome.warnings = page.write();
  return outcome;
}

}  // namespace emden
