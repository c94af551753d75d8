#pragma once

#include <filesystem>

#include "suite/solve/solve.hpp"

namespace emden {

/// A solution in a file, with the verdict that it had.
struct SavedSolution {
  Solution solution;
  Verdict verdict;
};

/// Writes JSON that also records the equations, parameters, solver and seed. Both throw InputError.
void save_solution(const std::filesystem::path& path, const Problem& problem,
                   const SolveResult& result);
[[nodiscard]] SavedSolution load_solution(const std::filesystem::path& path);

}  // namespace emden
