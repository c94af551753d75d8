#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/csv.hpp"
#include "core/yaml.hpp"
#include "problems/files/problem.hpp"

namespace emden {

/// A problem of a paper, by its label in the study.
struct PaperProblem {
  std::string label;
  Problem problem;
};

/// Finds the problem that a table or a misprint names. Throws InputError.
[[nodiscard]] std::size_t find_problem(const std::vector<PaperProblem>& problems,
                                       const LocatedText& name);

/// Opens the CSV file that a value of the paper's file names, as its name and its bytes.
using TableReader = std::function<std::pair<std::string, std::string>(const Yaml& file_name)>;

/// A CSV file that an `entry` of a paper's file names. Each row belongs to a problem and an
/// unknown. Headings are in lower case, with _ between words, and renamed as the entry says. Throws
/// InputError.
class PaperTable {
 public:
  struct Row {
    const CsvTable::Row* cells;
    std::size_t problem;
    int unknown;
  };

  /// `entry` and `problems` must outlive it.
  PaperTable(const Yaml& entry, const std::vector<PaperProblem>& problems, const TableReader& read,
             const std::function<bool(const std::string&)>& is_heading);

  [[nodiscard]] std::optional<std::size_t> column(const std::string& heading) const;
  /// The headings and places of all columns but the problem, the unknown and those to be ignored.
  [[nodiscard]] std::vector<std::pair<std::string, std::size_t>> own_columns() const;
  [[nodiscard]] std::vector<Row> rows(bool needs_unknown = true) const;
  [[nodiscard]] double required(const CsvTable::Row& row, std::size_t column) const;
  [[noreturn]] void fail(const CsvTable::Row& row, std::string_view cause,
                         std::string_view remedy = {}) const;

  CsvTable csv;

 private:
  [[nodiscard]] std::optional<LocatedText> fixed(const std::string& key) const;
  void read_name(const CsvTable::Row& row, const std::string& heading,
                 std::optional<LocatedText>& name) const;

  const Yaml& entry_;
  const std::vector<PaperProblem>& problems_;
  std::vector<std::string> headings_;
};

}  // namespace emden
