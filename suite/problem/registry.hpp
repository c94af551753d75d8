#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "suite/problem/problem.hpp"

namespace emden {

/// The built-in problems, sorted: the files under problems/equations.
[[nodiscard]] std::vector<std::string> problem_names();

/// A built-in problem by name, or else a file, relative to `directory`. Throws InputError.
[[nodiscard]] Problem load_problem(const std::string& name_or_path,
                                   const ParameterValues& values = {},
                                   const std::filesystem::path& directory = {});

}  // namespace emden
