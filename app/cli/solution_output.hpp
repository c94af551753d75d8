#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/arguments.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/solution_table.hpp"
#include "problems/system/statement.hpp"
#include "solvers/solver.hpp"

namespace emden {

/// The options by which `solve` and `evaluate` show a solution. A file named "-" is standard
/// output.
class SolutionOutput {
 public:
  explicit SolutionOutput(Arguments& arguments);

  using Parameters = std::vector<std::pair<std::string, double>>;
  /// The times of a table, which are among those of a CSV file.
  static constexpr int table_times = 6;
  static constexpr int csv_times = 51;

  /// Reads --at and --times, which may use the parameters.
  void read_points(const Domain& domain, const Parameters& parameters);
  /// Refuses to write over `input`, or to write two things to one place. `others` are the command's
  /// further outputs.
  void check_files(const std::filesystem::path& input, std::vector<std::string> others = {});

  /// The points asked for, or else `count` even ones. Several answers are an eigenproblem's modes.
  [[nodiscard]] std::vector<double> points(std::span<const Judged> answers, int count) const;
  /// Likewise the times. An ordinary equation has none.
  [[nodiscard]] std::vector<double> times(int count = table_times) const;
  [[nodiscard]] int derivatives() const { return derivatives_; }
  /// Those of --at.
  [[nodiscard]] const std::vector<double>& named_points() const { return x_; }
  [[nodiscard]] bool asks_for_points() const { return !at_.empty() || samples_; }
  [[nodiscard]] const std::string& csv() const { return csv_; }
  [[nodiscard]] const std::string& plot() const { return plot_; }
  [[nodiscard]] std::string table_text(std::span<const Judged> answers) const;

  /// Writes `files`, the CSV file and the plot, which shows any `data` too, and prints `text`.
  void deliver(std::span<const Judged> answers, std::span<const Observation> data,
               const std::string& title, std::vector<OutputFile> files,
               const std::string& text) const;

 private:
  [[nodiscard]] SolutionTable table_of(std::span<const Judged> answers, int count) const;

  std::vector<std::string> at_, times_;
  std::vector<double> x_, t_;
  std::optional<Axis> time_;
  std::optional<int> samples_;
  int derivatives_ = 0;
  std::string csv_;
  std::string plot_;
};

}  // namespace emden
