#pragma once

#include "suite/solve/solve.hpp"

namespace emden {

inline constexpr std::size_t max_parameter_rows = 10'000;

/// Values for one parameter.
struct ParameterList {
  std::string name;
  std::vector<double> values;
};

/// A problem solved for every combination of some parameters' values. The last changes fastest.
struct ParameterTable {
  std::string problem;
  std::vector<std::string> parameters;
  struct Row {
    std::vector<double> values;
    SolveResult result;  ///< Unscored. If the problem has no numbers, those are each unknown's
                         ///< largest magnitude.
  };
  std::vector<Row> rows;
  double cpu_seconds = 0;

  [[nodiscard]] bool solved() const;
  [[nodiscard]] double estimated_error() const;
};

/// With the classical solver, each solve starts from the rows before it, so the table stays on one
/// branch, and a row past a fold is not solved. Throws InputError.
[[nodiscard]] ParameterTable tabulate(const Problem& problem,
                                      const std::vector<ParameterList>& lists,
                                      const SolveOptions& options = {},
                                      const StageTable& stages = StageTable::built_in());

}  // namespace emden
