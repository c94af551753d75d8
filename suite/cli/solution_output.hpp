#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "suite/cli/arguments.hpp"
#include "suite/model/solution.hpp"

namespace emden {

/// The options by which `solve` and `evaluate` show a solution.
class SolutionOutput {
 public:
  explicit SolutionOutput(Arguments& arguments);

  /// Reads --at, and refuses to write over `input` or to write two things to one file.
  void check(double left, double right, const std::filesystem::path& input,
             const std::string& saved_to = {});

  /// The points asked for, or else `count` even ones.
  [[nodiscard]] std::vector<double> points(const Solution& solution, int count) const;
  [[nodiscard]] int derivatives() const { return derivatives_; }

  void print_table(const Solution& solution) const;
  /// Writes the CSV file and the plot, if they were asked for.
  void write_files(const Solution& solution, const std::string& title) const;

 private:
  std::vector<std::string> at_;
  std::vector<double> x_;
  std::optional<int> samples_;
  int derivatives_ = 0;
  std::string csv_;
  std::string plot_;
};

/// Files come first, since a reader such as `head` ends the program by closing the pipe. If they
/// cannot be written, the answer is printed all the same.
void write_then_print(const std::function<void()>& write, const std::function<void()>& print);

}  // namespace emden
