#pragma once

#include <array>
#include <string>
#include <vector>

#include "reports/audit/indices.hpp"
#include "reports/audit/published.hpp"
#include "reports/statistics/sample.hpp"
#include "suite/store/results.hpp"

namespace emden {

inline constexpr int published_runs = 30;
/// A problem is reproduced if its largest median error is at most this times the published one.
inline constexpr double allowed_factor = 3;

/// A column of the papers' error tables.
struct ErrorColumn {
  std::string key;  ///< In the published file.
  std::string heading;
  std::string plural;
  Statistic statistic;
};

struct Paper {
  int number;
  std::string citation;
  std::string method;
  std::array<std::string, 3> problems;
  std::string error_file;
  std::array<int, 3> error_tables;  ///< The number of each problem's table in the paper.
  std::vector<ErrorColumn> columns;
  std::vector<std::string> indices;
};

[[nodiscard]] const std::array<Paper, 2>& papers();

/// One solver's runs on one of the papers' problems, read at the points of the paper's table.
class Experiment {
 public:
  /// Has no runs if the results hold none.
  Experiment(const Results& results, const Paper& paper, const std::string& problem_name,
             const std::string& solver);

  std::string problem;
  std::vector<PublishedRow> published;  ///< One row for each point.
  std::vector<double> x;
  std::vector<double> exact;

  [[nodiscard]] const std::vector<RunRecord>& runs() const { return *runs_; }
  [[nodiscard]] std::vector<double> errors(const RunRecord& run) const;
  [[nodiscard]] Sample absolute_errors(std::size_t row) const;
  /// The index of each run in turn.
  [[nodiscard]] std::vector<double> values(const Index& index) const;
  /// The largest over the points; NaN if there are no runs.
  [[nodiscard]] double largest_median() const;
  [[nodiscard]] double published_largest_median() const;
  [[nodiscard]] double ratio() const { return largest_median() / published_largest_median(); }

 private:
  const std::vector<RunRecord>* runs_;
  std::size_t stride_ = 1;  // Records hold 21 points; paper 1's table has every second one.
};

/// The paper's own method on its three problems.
[[nodiscard]] std::vector<Experiment> experiments(const Results& results, const Paper& paper);

}  // namespace emden
