#include "problems/files/data_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <functional>

#include "problems/files/declarations.hpp"
#include "problems/files/table_file.hpp"

namespace emden {
namespace {

// What a column holds, if it is no unknown's number.
constexpr int variable_column = -1;
constexpr int blank_column = -2;
constexpr int foreign_column = -3;
constexpr int row_number_column = -4;

// As in "t (s)", "t [s]" and "t/s".
std::string without_unit(const std::string& heading) {
  return boost::trim_copy(heading.substr(0, heading.find_first_of("([/")));
}

bool names_a_variable(const std::string& heading) {
  std::string word = boost::to_lower_copy(without_unit(heading));
  if (word.size() > 1 && word.back() == 's') word.pop_back();
  constexpr std::array words{"t",    "x",     "time", "second",   "minute",   "hour", "day",
                             "week", "month", "year", "position", "distance", "depth"};
  return std::ranges::count(words, word) > 0;
}

// The letter case counts only where two names differ by nothing else, as t and T do.
int column_for(const std::string& heading, const Vocabulary& names, const Position& where) {
  if (heading.empty()) return blank_column;
  std::string name = without_unit(heading);
  try {
    name = names.declared(name_in({name, [&](std::size_t) { return where; }}));
  } catch (const InputError&) {
    return foreign_column;
  }
  std::vector<int> alike;
  for (int column = variable_column; column < std::ssize(names.unknowns); ++column) {
    const std::string& own = column < 0 ? names.variable : names.unknowns[column];
    if (own == name) return column;
    if (boost::iequals(own, name)) alike.push_back(column);
  }
  return alike.size() == 1 ? alike[0] : foreign_column;
}

std::vector<int> columns_for(const std::vector<std::string>& headings, const Vocabulary& names,
                             const Position& where) {
  std::vector<int> columns;
  columns.reserve(headings.size());
  for (const std::string& heading : headings) columns.push_back(column_for(heading, names, where));
  if (names.unknowns.size() == 1 && columns == std::vector{blank_column, blank_column})
    return {variable_column, 0};
  if (std::ranges::count(columns, variable_column) == 0) {
    if (!columns.empty() && columns[0] < 0 && names_a_variable(headings[0]))
      columns[0] = variable_column;
  } else if (columns[0] == blank_column) {
    columns[0] = row_number_column;  // as R and pandas write it
  }
  for (std::size_t k = 0; k < columns.size(); ++k)
    if (const auto first = std::ranges::find(columns, columns[k]) - columns.begin();
        columns[k] >= 0 && headings[first] != headings[k])
      throw InputError(where,
                       fmt::format("both '{}' and '{}' could be the values of {}", headings[first],
                                   headings[k], names.unknowns[columns[k]]),
                       "Remove a column of uncertainties: fits are unweighted. Give repeated "
                       "measurements one heading.");
  const std::string remedy = fmt::format(
      "Head the first column {}, and each other with an unknown: {}. Anything else that was "
      "measured needs an equation, as an unknown of its own.",
      names.variable, fmt::join(names.unknowns, ", "));
  if (const auto foreign = std::ranges::find(columns, foreign_column); foreign != columns.end())
    throw InputError(where,
                     fmt::format("the column '{}' is neither the variable nor an unknown",
                                 headings[foreign - columns.begin()]),
                     remedy);
  if (std::ranges::count(columns, variable_column) != 1 ||
      std::ranges::none_of(columns, [](int column) { return column >= 0; }))
    throw InputError(where, "the data need a header with the variable, once, and an unknown",
                     remedy);
  return columns;
}

}  // namespace

struct DataFile::Row {
  std::function<std::optional<double>(std::size_t column)> cell;
  std::function<Position()> where;
};

DataFile::DataFile(const Yaml& entry, const Vocabulary& names,
                   const std::filesystem::path& directory) {
  if (entry.is_scalar()) {
    const auto csv = csv_beside(entry, directory);
    const std::vector<int> columns =
        columns_for(csv->header().cells, names, csv->position(csv->header()));
    for (const CsvTable::Row& row : csv->rows()) {
      const auto cell = [&](std::size_t column) {
        constexpr std::array missing{"na", "n/a", "#n/a", "nan"};
        const auto number = std::ranges::count(missing, boost::to_lower_copy(row.cells[column])) > 0
                                ? std::nullopt
                                : csv->number(row, column);
        return number ? std::optional(number->value) : std::nullopt;
      };
      add({cell, [csv, &row] { return csv->position(row); }}, columns);
    }
  } else if (entry.is_list() && !entry.items().empty() && entry.items()[0].is_list()) {
    std::vector<std::string> headings;
    for (const Yaml& heading : entry.items()[0].items()) headings.push_back(heading.text());
    const std::vector<int> columns = columns_for(headings, names, entry.items()[0].position());
    for (const Yaml& row : entry.items().subspan(1)) {
      if (row.items().size() != columns.size())
        row.fail(fmt::format("this row has {} cells, and the header {}", row.items().size(),
                             columns.size()),
                 "Write ~ for a blank cell, and use decimal points.");
      const auto cell = [&](std::size_t column) {
        const Yaml& own = row.items()[column];
        return own.is_empty() ? std::nullopt : std::optional(cell_value(own));
      };
      add({cell, row.items()[0].is_scalar() ? row.items()[0].located().where
                                            : [where = row.position()] { return where; }},
          columns);
    }
  } else {
    entry.fail("'data' is the name of a CSV file, or a list of rows that begins with the header",
               "Write counts.csv, or [[t, y], [0, 1], [2, 3.5]].");
  }
  if (observations_.empty()) entry.fail("the data have no values");
}

void DataFile::add(const Row& row, const std::vector<int>& columns) {
  const std::optional<double> x =
      row.cell(std::ranges::find(columns, variable_column) - columns.begin());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (columns[column] == row_number_column) continue;
    const std::optional<double> value = row.cell(column);
    if (!value || columns[column] == variable_column) continue;
    if (!x || columns[column] == blank_column)
      throw InputError(row.where(), x ? "this row has a value in a column without a heading"
                                      : "this row has a value, but no point at which it holds");
    if (observations_.size() == max_observations)
      throw InputError(row.where(),
                       fmt::format("there are more values than the limit of {}", max_observations));
    observations_.push_back({columns[column], *x, *value});
    if (*x < least_.x) least_ = {*x, row.where};
    if (*x > most_.x) most_ = {*x, row.where};
  }
}

std::string DataFile::as_list(const Vocabulary& names) const {
  std::vector<int> observed;
  for (const Observation& one : observations_)
    if (std::ranges::count(observed, one.unknown) == 0) observed.push_back(one.unknown);
  std::string text = fmt::format("[[\"{}\"", names.variable);
  for (const int unknown : observed) text += fmt::format(",\"{}\"", names.unknowns[unknown]);
  for (auto next = observations_.begin(); next != observations_.end();) {
    const double x = next->x;
    text += fmt::format("],[{}", x);
    for (const int unknown : observed)
      text += next != observations_.end() && next->x == x && next->unknown == unknown
                  ? fmt::format(",{}", next++->value)
                  : ",~";
  }
  return text + "]]";
}

void DataFile::require_inside(const Axis& axis) const {
  for (const auto& [x, where] : {least_, most_})
    if (!axis.contains(x))
      throw InputError(where(),
                       fmt::format("this row, at {} = {}, lies outside the domain [{}, {}]",
                                   axis.variable, x, axis.left, axis.right),
                       "Widen 'domain', or remove the row.");
}

}  // namespace emden
