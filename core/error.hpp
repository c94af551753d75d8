#pragma once

#include <functional>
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

/// Something that a user typed. Its place takes a pass over the file, so it is found on demand.
struct LocatedText {
  LocatedText(const char* typed) : text(typed) {}
  LocatedText(
      std::string typed, std::function<Position()> locate = [] { return Position{}; })
      : text(std::move(typed)), where(std::move(locate)) {}

  std::string text;
  std::function<Position()> where = [] { return Position{}; };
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
