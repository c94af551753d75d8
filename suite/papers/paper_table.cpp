#include "suite/papers/paper_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <filesystem>

#include "core/label.hpp"

namespace emden {
namespace {

// Lower case, with _ between words: "TIC, median" is tic_median.
std::string plain_heading(const std::string& typed) {
  std::vector<std::string> words;
  boost::split(words, boost::to_lower_copy(typed), boost::is_any_of(" _,()"));
  std::erase(words, "");
  return boost::join(words, "_");
}

std::string renamed(const Yaml& entry, const std::string& typed) {
  const Yaml* columns = entry.given("columns");
  for (const Yaml& column : columns != nullptr ? columns->entries() : std::span<const Yaml>())
    if (plain_heading(column.key()) == plain_heading(typed)) return plain_heading(column.text());
  return plain_heading(typed);
}

CsvTable open_table(const Yaml& entry, const TableReader& read,
                    const std::function<bool(const std::string&)>& is_heading) {
  const auto [name, bytes] = read(entry.require("file"));
  return {bytes, name, [&](const std::string& typed) {
            const std::string heading = renamed(entry, typed);
            return heading == "problem" || heading == "unknown" || is_heading(heading);
          }};
}

}  // namespace

std::size_t find_problem(const std::vector<PaperProblem>& problems, const LocatedText& name) {
  std::vector<std::string> labels(problems.size());
  std::ranges::transform(problems, labels.begin(), &PaperProblem::label);
  const std::filesystem::path path = name.text;
  for (const std::string& spelling :
       {name.text, Label(name).text(), path.extension() == ".yaml" ? path.stem().string() : ""}) {
    const auto found = std::ranges::find_if(
        labels, [&](const std::string& label) { return boost::iequals(label, spelling); });
    if (const auto same = std::ranges::find(labels, spelling); found != labels.end())
      return (same != labels.end() ? same : found) - labels.begin();
  }
  throw InputError(name.where(), fmt::format("the paper has no problem '{}'", name.text),
                   suggest(name.text, labels));
}

PaperTable::PaperTable(const Yaml& entry, const std::vector<PaperProblem>& problems,
                       const TableReader& read,
                       const std::function<bool(const std::string&)>& is_heading)
    : csv(open_table(entry, read, is_heading)), entry_(entry), problems_(problems) {
  for (const std::string& typed : csv.header().cells) {
    const std::string heading = renamed(entry, typed);
    if (heading != "ignore" && column(heading))
      fail(csv.header(), fmt::format("the column '{}' stands twice", typed),
           "A table has one header, and then a row for each point or problem.");
    const std::size_t index = headings_.size();
    const bool is_blank =
        typed.empty() && std::ranges::all_of(csv.rows(), [&](const CsvTable::Row& row) {
          return row.cells[index].empty();
        });
    headings_.push_back(is_blank ? "ignore" : heading);
  }
  const Yaml* columns = entry.given("columns");
  for (const Yaml& one : columns != nullptr ? columns->entries() : std::span<const Yaml>()) {
    if (std::ranges::count(csv.header().cells, plain_heading(one.key()), plain_heading) == 0)
      throw InputError(one.key_position(), fmt::format("the table has no column '{}'", one.key()),
                       suggest(one.key(), csv.header().cells));
  }
}

std::optional<std::size_t> PaperTable::column(const std::string& heading) const {
  const auto found = std::ranges::find(headings_, heading);
  return found == headings_.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - headings_.begin());
}

std::vector<std::pair<std::string, std::size_t>> PaperTable::own_columns() const {
  std::vector<std::pair<std::string, std::size_t>> columns;
  for (std::size_t i = 0; i < headings_.size(); ++i)
    if (headings_[i] != "problem" && headings_[i] != "unknown" && headings_[i] != "ignore")
      columns.emplace_back(headings_[i], i);
  return columns;
}

std::vector<PaperTable::Row> PaperTable::rows(bool needs_unknown) const {
  std::optional<LocatedText> problem = fixed("problem");
  std::optional<LocatedText> unknown = fixed("unknown");
  std::vector<Row> found;
  for (const CsvTable::Row& row : csv.rows()) {
    read_name(row, "problem", problem);
    read_name(row, "unknown", unknown);
    if (!problem && problems_.size() > 1)
      fail(row, "this row names no problem",
           "Add a column 'problem', or 'problem: NAME' in the paper's file.");
    const std::size_t index = problem ? find_problem(problems_, *problem) : 0;
    const std::vector<std::string>& names = problems_[index].problem.unknowns;
    if (!unknown && needs_unknown && names.size() > 1)
      fail(row, "this row names no unknown",
           "Add a column 'unknown', or 'unknown: NAME' in the paper's file.");
    const auto name = unknown ? std::ranges::find(names, unknown->text) : names.begin();
    if (unknown && name == names.end())
      throw InputError(unknown->where(),
                       fmt::format("the problem has no unknown '{}'", unknown->text),
                       suggest(unknown->text, names));
    found.push_back({&row, index, static_cast<int>(name - names.begin())});
  }
  return found;
}

double PaperTable::required(const CsvTable::Row& row, std::size_t column) const {
  const auto number = csv.number(row, column);
  if (!number) fail(row, fmt::format("this row has no '{}'", csv.header().cells[column]));
  return number->value;
}

void PaperTable::fail(const CsvTable::Row& row, std::string_view cause,
                      std::string_view remedy) const {
  throw InputError(csv.position(row), cause, remedy);
}

std::optional<LocatedText> PaperTable::fixed(const std::string& key) const {
  const Yaml* value = entry_.given(key);
  if (value != nullptr && column(key))
    value->fail(fmt::format("the table has a column '{}' too", key), "Keep one.");
  return value != nullptr ? std::optional(value->located()) : std::nullopt;
}

// A blank cell repeats the one above, as merged cells do.
void PaperTable::read_name(const CsvTable::Row& row, const std::string& heading,
                           std::optional<LocatedText>& name) const {
  if (const auto index = column(heading); index && !row.cells[*index].empty())
    name.emplace(row.cells[*index], [this, &row] { return csv.position(row); });
}

}  // namespace emden
