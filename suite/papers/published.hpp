#pragma once

#include <functional>
#include <optional>
#include <string>
#include <tuple>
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

/// A statistic of a paper's runs, as printed.
struct PublishedCell {
  std::string table;
  std::size_t problem = 0;
  int unknown = 0;
  std::optional<double> x;  ///< Set for the absolute error at a point.
  std::string
      quantity;  ///< Else an index, "iterations", "evaluations" or "seconds"; in lower case.
  std::optional<std::size_t> step;  ///< Set if those counts are of one step of the method.
  std::string statistic;            ///< min, max, mean, median, sir or std.
  CsvTable::Number number;
  std::string misprint;  ///< Why it cannot be right; empty for most.

  using SampleKey = std::tuple<std::string, std::size_t, int, std::optional<double>, std::string,
                               std::optional<std::size_t>>;
  /// The same for all statistics of one quantity in one row.
  [[nodiscard]] SampleKey sample() const { return {table, problem, unknown, x, quantity, step}; }
};

/// min, max, mean, median, sir or std, for any of their usual names; else empty.
[[nodiscard]] std::string statistic_named(const std::string& word);

/// Reads one entry of a paper's `tables`, row by row. Throws InputError.
[[nodiscard]] std::vector<PublishedCell> read_published_table(
    const Yaml& entry, const std::vector<PaperProblem>& problems,
    const std::vector<std::string>& steps, const TableReader& read);

/// A network whose weights a paper prints.
struct PrintedNetwork {
  std::size_t problem = 0;
  std::vector<double> weights;
  /// Its largest error at the table's points and its loss, if they were computed without emden.
  std::optional<double> expected_error, expected_loss;
  std::optional<int> points = {};  ///< Of the loss's grid, if not the method's.
};

/// Reads a paper's `printed_weights`. Throws InputError.
[[nodiscard]] std::vector<PrintedNetwork> read_printed_networks(
    const Yaml& entry, const std::vector<PaperProblem>& problems, const TableReader& read);

}  // namespace emden
