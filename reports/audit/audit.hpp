#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/audit/cells.hpp"

namespace emden {

/// One solver's runs on a paper's problems, beside its tables.
struct Trial {
  StoredPaper::Method method;
  std::vector<Experiment> experiments;
  std::vector<JudgedCell> cells;

  [[nodiscard]] Tally errors() const { return {cells, &JudgedCell::is_error}; }
  [[nodiscard]] Tally others() const { return {cells, std::not_fn(&JudgedCell::is_error)}; }
};

/// A stored paper, and the trial of each of its methods. `results` must outlive it.
class Audit {
 public:
  /// `number` counts the study's papers from 1.
  Audit(const Results& stored_results, const StoredPaper& stored, int paper_number);
  Audit(const Audit&) = delete;
  Audit& operator=(const Audit&) = delete;

  /// In a reproduction.
  [[nodiscard]] const Trial& adopted() const { return trials.front(); }
  /// The beginning of its files' names.
  [[nodiscard]] std::string stem() const;

  const Results& results;
  const int number;
  const Paper paper;
  const Runner runner;
  std::vector<Trial> trials;

 private:
  /// A solver's runs on each problem and unknown, on the paper's points.
  [[nodiscard]] std::vector<Experiment> experiments(const std::string& solver) const;
};

/// The test of a reproduction, for one problem's table of errors, or a whole table of indices.
struct TableTest {
  std::string table;
  std::optional<std::size_t> problem;  ///< Set for errors.
  Tally tally;

  /// Whether there are runs, and they are not clearly of another size than the published ones.
  [[nodiscard]] bool passed() const;
};

[[nodiscard]] std::vector<TableTest> table_tests(const Trial& trial);

/// Whether every table passes, and most cells of errors and indices agree.
[[nodiscard]] bool is_reproduced(const Trial& trial);
/// The same, for a reader.
[[nodiscard]] std::string test_in_words();

}  // namespace emden
