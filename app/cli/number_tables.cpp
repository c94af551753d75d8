#include "app/cli/number_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/render/numbers.hpp"

namespace emden {
namespace {

Cell cell_of(const NamedNumber& number) { return supported(number.value, number.error); }

Cell standard_error_of(const NamedNumber& number) {
  return {number.standard_error,
          std::isnan(number.standard_error) ? "-" : fmt::format("{:#.3g}", number.standard_error)};
}

Cell parameter_cell(double value) { return {value, fmt::format("{:.10g}", value)}; }

// Those of every mode, if it has several.
std::vector<NamedNumber> all_numbers(const SolveResult& result) {
  if (result.modes.size() < 2) return result.numbers;
  std::vector<NamedNumber> all;
  for (std::size_t n = 0; n < result.numbers.size(); ++n) {
    for (std::size_t k = 0; k < result.modes.size() && n < result.modes[k].numbers.size(); ++k)
      all.emplace_back(result.modes[k].numbers[n]).name += fmt::format(" {}", k + 1);
  }
  return all;
}

// A row may have fewer modes than another, or no numbers at all.
struct NumberGrid {
  explicit NumberGrid(const ParameterTable& table) {
    std::size_t modes = 0;
    for (const ParameterTable::Row& row : table.rows)
      modes = std::max(modes, row.result.modes.size());
    for (const ParameterTable::Row& row : table.rows) {
      std::vector<NamedNumber>& own = rows.emplace_back(all_numbers(row.result));
      for (NamedNumber& number : own)
        number.name += modes > 1 && row.result.modes.size() == 1 ? " 1" : "";
      if (own.size() <= names.size()) continue;
      names.clear();
      for (const NamedNumber& number : own) names.push_back(number.name);
    }
  }
  [[nodiscard]] const NamedNumber* find(std::size_t row, const std::string& name) const {
    const auto found = std::ranges::find(rows[row], name, &NamedNumber::name);
    return found == rows[row].end() ? nullptr : &*found;
  }

  std::vector<std::string> names;
  std::vector<std::vector<NamedNumber>> rows;
};

}  // namespace

Table number_table(std::span<const NamedNumber> numbers) {
  Table table{{"", "value"}};
  for (const NamedNumber& number : numbers) table.rows.push_back({number.name, cell_of(number)});
  if (std::ranges::all_of(numbers,
                          [](const NamedNumber& one) { return std::isnan(one.standard_error); }))
    return table;
  table.header.emplace_back("standard error");
  for (std::size_t k = 0; k < numbers.size(); ++k)
    table.rows[k].push_back(standard_error_of(numbers[k]));
  return table;
}

Table mode_table(std::span<const Judged> modes) {
  Table table{{"mode"}};
  for (const NamedNumber& number : modes[0].numbers) table.header.push_back(number.name);
  for (const Judged& mode : modes) {
    Row& row = table.rows.emplace_back(Row{static_cast<double>(table.rows.size() + 1)});
    std::ranges::transform(mode.numbers, std::back_inserter(row), cell_of);
  }
  return table;
}

Table parameter_table(const ParameterTable& table) {
  const NumberGrid grid(table);
  const bool is_fit =
      std::ranges::any_of(table.rows, [](const auto& row) { return row.result.fit.has_value(); });
  Table shown{table.parameters, {}, table.parameters.size()};
  for (const std::string& name : grid.names) {
    shown.header.push_back(name);
    if (is_fit) shown.header.push_back("standard error of " + name);
  }
  if (!table.solved()) shown.header.emplace_back("status");
  for (std::size_t k = 0; k < table.rows.size(); ++k) {
    Row& row = shown.rows.emplace_back();
    std::ranges::transform(table.rows[k].values, std::back_inserter(row), parameter_cell);
    const Cell blank{std::nan(""), "-"};
    for (const std::string& name : grid.names) {
      const NamedNumber* const number = grid.find(k, name);
      row.push_back(number != nullptr ? cell_of(*number) : blank);
      if (is_fit) row.push_back(number != nullptr ? standard_error_of(*number) : blank);
    }
    if (!table.solved())
      row.emplace_back(std::string(to_string(table.rows[k].result.verdict.status)));
  }
  return shown;
}

Table branch_table(const FollowResult& branch, bool only_folds) {
  Table table{{branch.parameter}};
  for (const NamedNumber& number :
       branch.points.empty() ? std::span<const NamedNumber>() : branch.points[0].numbers)
    table.header.push_back(number.name);
  table.header.emplace_back(fold_heading);
  int folds = 0;
  for (const FollowResult::Point& point : branch.points) {
    if (only_folds && !point.is_fold) continue;
    Row& row = table.rows.emplace_back(
        Row{point.is_fold ? cell_of(point.parameter) : parameter_cell(point.parameter.value)});
    std::ranges::transform(point.numbers, std::back_inserter(row), cell_of);
    row.push_back(point.is_fold ? Cell(++folds) : Cell(std::nan(""), ""));
  }
  return table;
}

}  // namespace emden
