#pragma once

#include <filesystem>

#include "suite/solve/solve.hpp"

namespace emden {

/// A solution in a file, with the verdict that it had.
struct SavedSolution {
  Solution solution;
  bool solved = false;
  std::string reason;
  std::vector<std::pair<std::string, double>> parameters;  ///< And the numbers that were found.
  ErrorBounds errors;                                      ///< Empty if the file has none.
};

/// JSON that also records the equations, parameters, solver and seed.
[[nodiscard]] std::string encode_saved_solution(const Problem& problem, const SolveResult& result);
/// Throws InputError.
[[nodiscard]] SavedSolution load_solution(const std::filesystem::path& path);

}  // namespace emden
