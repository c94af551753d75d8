#include "suite/papers/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "suite/scoring/indices.hpp"

namespace emden {
namespace {

// The quantity and statistic that a heading such as "median" or "local.iterations_mean" stands for.
std::optional<PublishedCell> meaning_of(const std::string& heading,
                                        const std::vector<std::string>& steps) {
  PublishedCell cell;
  const std::size_t cut = heading.rfind('_');
  cell.statistic = statistic_named(heading.substr(cut + 1));
  if (cell.statistic.empty()) return std::nullopt;
  if (cut == std::string::npos) return cell;

  cell.quantity = heading.substr(0, cut);
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const std::string count : {"iterations", "evaluations"}) {
      if (!boost::iequals(cell.quantity, steps[step] + "." + count)) continue;
      cell.quantity = count;
      cell.step = step;
    }
  }
  if (cell.quantity == "loss") cell.quantity = "fitness";
  if (cell.quantity == "time") cell.quantity = "seconds";
  if (!cell.is_cost() && find_index(cell.quantity) == nullptr) return std::nullopt;
  return cell;
}

}  // namespace

std::string statistic_named(const std::string& word) {
  static const std::map<std::string, std::string> names{
      {"min", "min"},   {"minimum", "min"},  {"max", "max"},       {"maximum", "max"},
      {"mean", "mean"}, {"average", "mean"}, {"median", "median"}, {"med", "median"},
      {"sir", "sir"},   {"std", "std"},      {"sd", "std"}};
  const auto found = names.find(boost::erase_all_copy(boost::to_lower_copy(word), "."));
  return found == names.end() ? "" : found->second;
}

std::vector<PublishedCell> read_published_table(const Yaml& entry,
                                                const std::vector<PaperProblem>& problems,
                                                const std::vector<std::string>& steps,
                                                const TableReader& read) {
  entry.allow_keys({"name", "file", "problem", "unknown", "columns"});
  const PaperTable table(entry, problems, read, [&](const std::string& heading) {
    return heading == "x" || heading == boost::to_lower_copy(problems.front().problem.variable) ||
           meaning_of(heading, steps);
  });
  std::optional<std::size_t> x_column = table.column("x");
  if (!x_column) x_column = table.column(boost::to_lower_copy(problems.front().problem.variable));

  std::vector<std::pair<std::size_t, PublishedCell>> columns;
  std::set<std::tuple<std::string, std::optional<std::size_t>, std::string>> meanings;
  for (const auto& [heading, column] : table.own_columns()) {
    if (column == x_column) continue;
    const std::optional<PublishedCell> meaning = meaning_of(heading, steps);
    if (!meaning || meaning->quantity.empty() != x_column.has_value()) {
      table.fail(
          table.csv.header(),
          fmt::format("the column '{}' is not one that emden knows in this table",
                      table.csv.header().cells[column]),
          "A table of errors has x, and any of min, max, mean, median, sir and std. Any other "
          "table has columns such as tic_median, evaluations_mean or evaf_min, where EVAF is 100 - "
          "VAF. 'columns' in the paper's file renames one, or skips it: {Exact: ignore}.");
    }
    if (!meanings.emplace(meaning->quantity, meaning->step, meaning->statistic).second)
      table.fail(table.csv.header(),
                 fmt::format("the column '{}' repeats another", table.csv.header().cells[column]));
    columns.emplace_back(column, *meaning);
  }

  const std::string name =
      entry.text_or("name", std::filesystem::path(entry.require("file").text()).stem());
  std::vector<PublishedCell> cells;
  std::set<std::tuple<std::size_t, int, std::optional<double>>> seen;
  const bool needs_unknown =
      x_column || std::ranges::any_of(columns, [](const auto& one) {
        return one.second.quantity != "fitness" && find_index(one.second.quantity) != nullptr;
      });
  for (const auto& [row, problem, unknown] : table.rows(needs_unknown)) {
    std::optional<double> x;
    if (x_column) {
      const Problem& own = problems[problem].problem;
      x = table.required(*row, *x_column);
      // An end such as pi/2 is printed rounded.
      const double nearest = std::clamp(*x, own.left, own.right);
      if (std::abs(*x - nearest) > 1e-3 * (own.right - own.left))
        table.fail(*row, fmt::format("{} = {} is outside the domain [{}, {}]", own.variable, *x,
                                     own.left, own.right));
      x = nearest;
    }
    if (!seen.emplace(problem, unknown, x).second)
      table.fail(*row, "this row repeats an earlier one's problem and point");
    for (auto [column, cell] : columns) {
      const auto number = table.csv.number(*row, column);
      if (!number) continue;
      cells.push_back(
          {name, problem, unknown, x, cell.quantity, cell.step, cell.statistic, *number, {}});
    }
  }
  if (cells.empty()) table.fail(table.csv.header(), "this table has no figures");
  return cells;
}

}  // namespace emden
