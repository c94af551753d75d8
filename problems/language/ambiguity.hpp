#pragma once

#include <string>

#include "problems/language/token_stream.hpp"
#include "problems/language/vocabulary.hpp"

namespace emden {

// Text pasted from a paper can often be read in two ways. These refuse it, and offer both.

/// A part of an expression that has been read, with what the checks need to know of it.
struct Phrase {
  std::string text;
  bool has_variable = false;  ///< x is written out somewhere.
  bool has_unknown = false;
  bool has_bare_unknown = false;  ///< One without an argument.
  bool has_integral = false;

  /// How it ends, which decides whether a factor may follow without an operator.
  enum class Ending {
    closed,
    closed_by_space,  ///< x^2 y is a product, but x^2y may be a power.
    open,             ///< A root or an exponent may go on, as in e^2 x.
  };
  Ending ending = Ending::closed;
  bool ends_in_power = false;

  /// Takes on what `part` holds.
  void include(const Phrase& part);
};

/// Whether the next tokens are "(x)".
[[nodiscard]] bool at_variable_bracket(const TokenStream& in, const Vocabulary& names);

/// The ending of `base^exponent`, where the exponent has no brackets.
[[nodiscard]] Phrase::Ending ending_of_power(const Phrase& base, const Phrase& exponent);

/// A factor with no operator before it, which starts at `start`: 1/2x, e^2x and y²(x/2).
struct ImpliedFactor {
  const Token& start;
  const Phrase& before;
  const Phrase& factor;
  bool after_division;
  bool is_variable_bracket;
};
void check_implied_factor(const TokenStream& in, const ImpliedFactor& implied);

/// y^(4), or LaTeX's y^{(4)}. The stream stands after the caret.
void refuse_order_as_power(const TokenStream& in, const Token& caret, const Phrase& base);

/// "y' = 1   (12)", where the equation's number would be a factor.
void refuse_equation_number(const TokenStream& in, const Vocabulary& names, bool is_condition);

/// y(1 - y), which may be a product or a delay.
void refuse_product_as_argument(const TokenStream& in, const Vocabulary& names, const Token& token,
                                const std::string& unknown, const Phrase& argument);

}  // namespace emden
