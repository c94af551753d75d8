#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "suite/papers/paper_table.hpp"

namespace emden {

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

  /// Iterations, evaluations or seconds.
  [[nodiscard]] bool is_cost() const {
    return quantity == "iterations" || quantity == "evaluations" || quantity == "seconds";
  }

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

}  // namespace emden
