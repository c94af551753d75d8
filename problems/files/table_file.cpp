#include "problems/files/table_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "core/csv.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "problems/files/declarations.hpp"

namespace emden {
namespace {

struct Point {
  double x, y;
  std::function<Position()> where;
};

std::vector<Point> points_in_list(const Yaml& list) {
  std::vector<Point> points;
  for (const Yaml& row : list.items()) {
    if (!row.is_list() || row.items().size() != 2)
      row.fail("a table's row is a pair of numbers",
               "Write [[0, 1], [2.5, 3]], with decimal points.");
    points.push_back({cell_value(row.items()[0]), cell_value(row.items()[1]),
                      [&row] { return row.position(); }});
  }
  return points;
}

std::vector<Point> points_in_file(const Yaml& entry, const std::string& variable,
                                  const std::filesystem::path& directory) {
  const auto csv = csv_beside(entry, directory);
  const std::vector<std::string>& headings = csv->header().cells;

  // A heading may go on with its unit, as in "t (s)".
  const auto column_of = [&](const std::string& name) {
    return static_cast<std::size_t>(
        std::ranges::find_if(headings,
                             [&](const std::string& heading) {
                               return boost::iequals(
                                   heading.substr(0, heading.find_first_of(" ([/")), name);
                             }) -
        headings.begin());
  };
  std::size_t x_column = column_of(variable);
  std::size_t y_column = column_of(entry.key());
  if (headings.size() == 2 && y_column == 2) y_column = x_column == 1 ? 0 : 1;
  if (x_column == headings.size()) x_column = y_column == 0 && headings.size() == 2 ? 1 : 0;
  if (y_column >= headings.size() || x_column == y_column) {
    throw InputError(csv->position(csv->header()),
                     fmt::format("this table has {} columns, and it is unclear which hold {}",
                                 headings.size(), entry.key()),
                     fmt::format("Keep two columns, or head them {} and {}. If commas separate the "
                                 "columns, use decimal points.",
                                 variable, entry.key()));
  }
  std::vector<Point> points;
  for (const CsvTable::Row& row : csv->rows()) {
    const auto x = csv->number(row, x_column);
    const auto y = csv->number(row, y_column);
    if (y && !x)
      throw InputError(csv->position(row), "this row has a value, but no point at which it holds",
                       "Fill in the row, or remove it.");
    if (y) points.push_back({x->value, y->value, [csv, &row] { return csv->position(row); }});
  }
  return points;
}

}  // namespace

std::shared_ptr<const CsvTable> csv_beside(const Yaml& name,
                                           const std::filesystem::path& directory) {
  const std::filesystem::path path = directory / name.text();
  if (!is_taken(path))
    name.fail(fmt::format("there is no file '{}'", path.string()),
              "A CSV file is looked for beside the problem's.");
  return std::make_shared<const CsvTable>(
      CsvTable::of_numbers(read_file(path, max_csv_bytes), path.string()));
}

double cell_value(const Yaml& cell) {
  const std::optional<double> plain = cell.is_scalar() ? parse_number(cell.text()) : std::nullopt;
  return plain ? *plain : read_number(text_of(cell), {});
}

DataTable read_table(const Yaml& entry, const std::string& variable,
                     const std::filesystem::path& directory) {
  if (entry.is_map() || entry.is_empty())
    entry.fail("a table is a list of pairs, or the name of a CSV file",
               "Write [[0, 1], [2, 3]], or data.csv.");
  std::vector<Point> points =
      entry.is_scalar() ? points_in_file(entry, variable, directory) : points_in_list(entry);
  if (points.size() > max_table_rows)
    entry.fail(fmt::format("this table has more rows than the limit of {}", max_table_rows));
  if (points.size() < 2 || points.front().x == points.back().x)
    entry.fail("a table needs values at two points at least");
  if (points.front().x > points.back().x) std::ranges::reverse(points);
  std::vector<double> x;
  std::vector<double> y;
  for (const Point& point : points) {
    if (!x.empty() && point.x < x.back())
      throw InputError(
          point.where(),
          fmt::format("this row, at {}, is out of order: it follows {}", point.x, x.back()),
          "Sort the table by its first column.");
    if (x.size() > 1 && point.x == x.end()[-2])
      throw InputError(point.where(), fmt::format("this is the third row at {}", point.x),
                       "Two rows at one point make a jump. Keep one or two.");
    x.push_back(point.x);
    y.push_back(point.y);
  }
  return {key_name(entry), std::move(x), std::move(y)};
}

std::string as_list(const DataTable& table) {
  std::string pairs;
  for (std::size_t i = 0; i < table.x.size(); ++i)
    pairs += fmt::format("{}[{},{}]", i == 0 ? "" : ",", table.x[i], table.y[i]);
  return '[' + pairs + ']';
}

std::string with_lists_inside(const Yaml& file,
                              std::vector<std::pair<const Yaml*, std::string>> lists) {
  std::string text = file.source_text();
  // From the last, so that the places of the others hold.
  std::ranges::sort(lists, std::greater(),
                    [](const auto& one) { return one.first->source_span(); });
  for (const auto& [entry, list] : lists) {
    const auto [start, length] = entry->source_span();
    text.replace(start, length, list);
    if (text.size() > max_yaml_bytes)
      entry->fail(
          fmt::format(
              "with its tables written out, the problem is longer than the limit of {} bytes",
              max_yaml_bytes),
          "Use fewer rows, or fewer digits.");
  }
  return text;
}

}  // namespace emden
