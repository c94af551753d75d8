#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "suite/store/directory.hpp"
#include "tests/support/support.hpp"

namespace emden {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr const char* decay_problem =
    "parameters: {k: 1}\ndomain: [0, 1]\nequation: y' + k*y = 0\nconditions:\n  - y(0) = 1\n"
    "exact: exp(-k*x)\n";

inline std::vector<std::string> lines_of(const std::filesystem::path& file) {
  std::ifstream stream(file);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

inline void write_lines(const std::filesystem::path& file, const std::vector<std::string>& lines) {
  std::ofstream stream(file);
  for (const std::string& line : lines) stream << line << '\n';
}

/// Every whole stored line as text, sorted, without its timing.
inline std::vector<std::string> timeless_lines(const std::string& directory) {
  std::vector<std::string> all;
  for (const auto& file : ResultsDirectory{directory}.run_files()) {
    for (const std::string& line : lines_of(file)) {
      if (!is_torn(line)) all.push_back(line.substr(0, line.find("\"timing\"")));
    }
  }
  std::ranges::sort(all);
  return all;
}

template <class Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

}  // namespace emden
