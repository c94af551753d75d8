#include "suite/papers/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "core/label.hpp"
#include "solvers/models/neurons.hpp"
#include "suite/scoring/indices.hpp"

namespace emden {
namespace {

// Lower case, with _ between words: "TIC, median" is tic_median.
std::string plain_heading(const std::string& typed) {
  std::vector<std::string> words;
  boost::split(words, boost::to_lower_copy(typed), boost::is_any_of(" _,()"));
  std::erase(words, "");
  return boost::join(words, "_");
}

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
  const bool is_cost =
      cell.quantity == "iterations" || cell.quantity == "evaluations" || cell.quantity == "seconds";
  if (!is_cost && find_index(cell.quantity) == nullptr) return std::nullopt;
  return cell;
}

// A CSV file that a paper's file names. Each row belongs to a problem and an unknown.
class PaperTable {
 public:
  struct Row {
    const CsvTable::Row* cells;
    std::size_t problem;
    int unknown;
  };

  PaperTable(const Yaml& entry, const std::vector<PaperProblem>& problems, const TableReader& read,
             const std::function<bool(const std::string&)>& is_heading)
      : csv(open(entry, read, is_heading)), entry_(entry), problems_(problems) {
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

  [[nodiscard]] std::optional<std::size_t> column(const std::string& heading) const {
    const auto found = std::ranges::find(headings_, heading);
    return found == headings_.end() ? std::nullopt
                                    : std::optional<std::size_t>(found - headings_.begin());
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::size_t>> own_columns() const {
    std::vector<std::pair<std::string, std::size_t>> columns;
    for (std::size_t i = 0; i < headings_.size(); ++i)
      if (headings_[i] != "problem" && headings_[i] != "unknown" && headings_[i] != "ignore")
        columns.emplace_back(headings_[i], i);
    return columns;
  }

  [[nodiscard]] std::vector<Row> rows(bool needs_unknown = true) const {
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

  [[nodiscard]] double required(const CsvTable::Row& row, std::size_t column) const {
    const auto number = csv.number(row, column);
    if (!number) fail(row, fmt::format("this row has no '{}'", csv.header().cells[column]));
    return number->value;
  }

  [[noreturn]] void fail(const CsvTable::Row& row, std::string_view cause,
                         std::string_view remedy = {}) const {
    throw InputError(csv.position(row), cause, remedy);
  }

  CsvTable csv;

 private:
  static std::string renamed(const Yaml& entry, const std::string& typed) {
    const Yaml* columns = entry.given("columns");
    for (const Yaml& column : columns != nullptr ? columns->entries() : std::span<const Yaml>())
      if (plain_heading(column.key()) == plain_heading(typed)) return plain_heading(column.text());
    return plain_heading(typed);
  }

  static CsvTable open(const Yaml& entry, const TableReader& read,
                       const std::function<bool(const std::string&)>& is_heading) {
    const auto [name, bytes] = read(entry.require("file"));
    return {bytes, name, [&](const std::string& typed) {
              const std::string heading = renamed(entry, typed);
              return heading == "problem" || heading == "unknown" || is_heading(heading);
            }};
  }

  [[nodiscard]] std::optional<LocatedText> fixed(const std::string& key) const {
    const Yaml* value = entry_.given(key);
    if (value != nullptr && column(key))
      value->fail(fmt::format("the table has a column '{}' too", key), "Keep one.");
    return value != nullptr ? std::optional(value->located()) : std::nullopt;
  }

  // A blank cell repeats the one above, as merged cells do.
  void read_name(const CsvTable::Row& row, const std::string& heading,
                 std::optional<LocatedText>& name) const {
    if (const auto index = column(heading); index && !row.cells[*index].empty())
      name.emplace(row.cells[*index], [this, &row] { return csv.position(row); });
  }

  const Yaml& entry_;
  const std::vector<PaperProblem>& problems_;
  std::vector<std::string> headings_;
};

}  // namespace

std::string statistic_named(const std::string& word) {
  static const std::map<std::string, std::string> names{
      {"min", "min"},   {"minimum", "min"},  {"max", "max"},       {"maximum", "max"},
      {"mean", "mean"}, {"average", "mean"}, {"median", "median"}, {"med", "median"},
      {"sir", "sir"},   {"std", "std"},      {"sd", "std"}};
  const auto found = names.find(boost::erase_all_copy(boost::to_lower_copy(word), "."));
  return found == names.end() ? "" : found->second;
}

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

std::vector<PrintedNetwork> read_printed_networks(const Yaml& entry,
                                                  const std::vector<PaperProblem>& problems,
                                                  const TableReader& read) {
  entry.allow_keys({"file", "problem", "unknown", "columns", "source", "points", "expected"});
  const auto is_heading = [](const std::string& heading) {
    return heading == "a" || heading == "w" || heading == "b" || heading == "neuron";
  };
  const PaperTable table(entry, problems, read, is_heading);
  for (const char* heading : {"a", "w", "b"}) {
    if (!table.column(heading))
      table.fail(table.csv.header(), fmt::format("the column '{}' is missing", heading),
                 "A neuron is a*activation(w*x + b). 'columns' in the paper's file renames a "
                 "column: {c: a}.");
  }
  std::map<std::size_t, std::map<int, std::vector<const CsvTable::Row*>>>
      neuron_rows;  // by problem and unknown
  for (const auto& [row, problem, unknown] : table.rows())
    neuron_rows[problem][unknown].push_back(row);

  std::vector<PrintedNetwork> networks;
  for (auto& [problem, by_unknown] : neuron_rows) {
    const std::vector<const CsvTable::Row*> first = by_unknown.begin()->second;
    const std::size_t unknowns = problems[problem].problem.unknowns.size();
    PrintedNetwork& network = networks.emplace_back(
        PrintedNetwork{problem, std::vector<double>(unknowns * weights_in(first.size())), {}, {}});
    if (const Yaml* points = entry.given("points"))
      network.points = static_cast<int>(points->integer(1, max_points));
    for (std::size_t u = 0; u < unknowns; ++u) {
      const auto& rows = by_unknown[static_cast<int>(u)];
      if (rows.size() != first.size())
        table.fail(*first.front(), "each unknown of this problem needs the same number of neurons");
      const Neurons neurons(network_of(std::span(network.weights), rows.size(), u));
      for (std::size_t j = 0; j < rows.size(); ++j) {
        neurons.a[j] = table.required(*rows[j], table.column("a").value_or(0));
        neurons.w[j] = table.required(*rows[j], table.column("w").value_or(0));
        neurons.b[j] = table.required(*rows[j], table.column("b").value_or(0));
      }
    }
  }
  const Yaml* expected = entry.given("expected");
  for (const Yaml& figures : expected != nullptr ? expected->entries() : std::span<const Yaml>()) {
    const auto network = std::ranges::find(networks, find_problem(problems, figures.located_key()),
                                           &PrintedNetwork::problem);
    if (network == networks.end())
      figures.fail(fmt::format("no weights are given for '{}'", figures.key()));
    figures.allow_keys({"error", "loss"});
    if (const Yaml* error = figures.given("error")) network->expected_error = error->number();
    if (const Yaml* loss = figures.given("loss")) network->expected_loss = loss->number();
  }
  return networks;
}

}  // namespace emden
