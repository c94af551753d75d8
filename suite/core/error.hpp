#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace emden {

/// A place in a user's file. Line and column count from 1; 0 means unknown.
struct Position {
  std::string file;
  int line = 0;
  int column = 0;
  std::string line_text;
};

/// Bad input, which the command line reports with exit status 2. `what()` is the whole message:
///
///   file:5:7: error: cause
///     the line
///         ^
///   remedy
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string_view cause, std::string_view remedy = {});
  InputError(const Position& where, std::string_view cause, std::string_view remedy = {});
};

/// "Did you mean 'x'?" for the valid name nearest to `typed`, or the choices when none is near.
[[nodiscard]] std::string suggest(std::string_view typed, const std::vector<std::string>& valid);

}  // namespace emden
