#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "problems/language/expression.hpp"

namespace emden {

inline constexpr std::size_t max_expression_bytes = 200'000;

/// An expression's text, and where each of its code points stands in the user's file.
struct Text {
  std::string_view content;
  Locate locate;
};

struct Token {
  enum class Kind { number, name, primes, symbol, end };

  Kind kind = Kind::end;
  std::string text;  ///< In ASCII: a Greek letter by its name, ** as ^.
  double value = 0;  ///< A number, or how many primes.
  std::size_t offset = 0;
  bool spaced = false;  ///< A space stands before it.
  bool raised = false;  ///< The ^ that stands for a run of superscripts.

  [[nodiscard]] bool is(char symbol) const { return kind == Kind::symbol && text[0] == symbol; }
};

/// Splits text as typed or pasted into tokens; the last is `end`. Throws InputError.
[[nodiscard]] std::vector<Token> tokenize(const Text& text);

}  // namespace emden
