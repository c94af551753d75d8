#include "app/cli/table_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/cli/number_tables.hpp"
#include "core/label.hpp"
#include "core/numerics/interval.hpp"

namespace emden {
namespace {

constexpr std::size_t max_number_panels = 8;
constexpr std::size_t max_marked_rows = 40;

std::size_t column_named(const Table& table, const std::string& name) {
  const auto found = std::ranges::find(table.header, name);
  if (found == table.header.end())
    throw InputError(fmt::format("--axes names '{}', which the table does not have", name),
                     suggest(name, table.header));
  return found - table.header.begin();
}

Panel panel_of(const Table& table, std::size_t x, std::size_t y) {
  const bool is_branch = table.header.back() == fold_heading;
  Panel panel{.title = " ", .x = {.label = table.header[x]}, .y = {.label = table.header[y]}};
  Curve folds{.name = "fold", .mark = Mark::points, .look = 1};
  const auto add = [&](Curve& curve, const Row& row) {
    curve.x.push_back(row[x].number.value_or(std::nan("")));
    curve.y.push_back(row[y].number.value_or(std::nan("")));
  };
  for (const Row& row : table.rows) {
    std::string name;
    for (std::size_t key = 0; key + 1 < table.key_columns; ++key)
      name += fmt::format("{}{} = {}", key > 0 ? ", " : "", table.header[key], row[key].text);
    if (panel.curves.empty() || panel.curves.back().name != name)
      panel.curves.push_back({.name = name, .look = static_cast<int>(panel.curves.size())});
    add(panel.curves.back(), row);
    if (is_branch && !row.back().text.empty()) add(folds, row);
  }
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (const Curve& line : std::vector(panel.curves)) {
    for (const double value : line.x)
      range = {std::fmin(range.low, value), std::fmax(range.high, value)};
    if (!is_branch && line.x.size() <= max_marked_rows)
      panel.curves.push_back({.x = line.x, .y = line.y, .mark = Mark::points, .look = line.look});
  }
  if (!folds.x.empty()) panel.curves.push_back(std::move(folds));
  // A fold lies at an end of the range.
  if (range.width() > 0) {
    panel.x.low = range.low - range.width() / 30;
    panel.x.high = range.high + range.width() / 30;
  }
  return panel;
}

}  // namespace

Figure plot_of(const Table& table, const std::string& axes, const std::string& title) {
  Figure figure;
  if (!axes.empty()) {
    const std::vector<std::string> names = split_list(axes);
    if (names.size() != 2)
      throw InputError("--axes takes the names of two columns", "Write --axes X,Y.");
    figure.panels.push_back(
        panel_of(table, column_named(table, names[0]), column_named(table, names[1])));
  }
  for (std::size_t y = table.key_columns; y < table.header.size() && axes.empty(); ++y)
    if (holds_numbers(table, y) && table.header[y] != fold_heading &&
        figure.panels.size() < max_number_panels)
      figure.panels.push_back(panel_of(table, table.key_columns - 1, y));
  if (figure.panels.empty()) figure.panels.emplace_back();
  figure.panels[0].title = title;
  figure.columns = figure.panels.size() > 1 ? 2 : 1;
  figure.plot_height = figure.panels.size() > 1 ? 250 : 340;
  return figure;
}

}  // namespace emden
