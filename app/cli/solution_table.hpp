#pragma once

#include <span>
#include <string>
#include <vector>

#include "reports/render/table.hpp"
#include "solvers/models/error_bounds.hpp"
#include "solvers/models/solution.hpp"

namespace emden {

/// A solution and its derivatives at some points, each with its estimated error.
class SolutionTable {
 public:
  /// Without `errors`, nothing is known against any digit.
  SolutionTable(const Solution& solution, const ErrorBounds& errors, std::span<const double> x,
                int derivatives, const std::string& suffix = "");
  /// Adds the columns of a table at the same points.
  void append(const SolutionTable& other);

  /// One unknown of an evolution equation, with a column for each time.
  SolutionTable(const Solution& solution, const ErrorBounds& errors, int unknown,
                std::span<const double> x, std::span<const double> times);

  /// For people: only the digits that the errors support, and ? where that is none.
  [[nodiscard]] std::string text() const;
  /// For programs: every digit, but 0 for what cannot be told from it, and a blank for a ?.
  [[nodiscard]] Table data() const;

 private:
  struct Column {
    std::string name;
    std::vector<double> values;
    std::vector<double> errors;
    double size;  // what the values would be of, had none vanished by chance
    [[nodiscard]] bool is_unknown(std::size_t row) const { return errors[row] > size / 4; }
    [[nodiscard]] std::vector<std::string> cells() const;
  };

  int width_ = 18;
  std::string remedy_ = "A tighter tolerance";  // for a ?
  std::string variable_;
  std::vector<double> x_;
  std::vector<Column> columns_;
};

/// An evolution equation's `data()`, with a row for each time and place, and a column for each
/// unknown.
[[nodiscard]] Table field_data(const Solution& solution, const ErrorBounds& errors,
                               std::span<const double> x, std::span<const double> times);

}  // namespace emden
