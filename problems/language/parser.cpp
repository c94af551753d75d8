#include "problems/language/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "problems/language/ambiguity.hpp"

namespace emden {
namespace {

// Recursive descent. Each rule appends its symbols in postfix order, and returns its text.
//
//   relation = sum "=" sum
//   sum      = product {("+" | "-") product}
//   product  = unary {["*" | "/"] unary}
//   unary    = {"+" | "-"} atom ["^" unary]
class Parser {
 public:
  Parser(const Text& text, Role role, const Vocabulary& names)
      : in_(text), role_(role), names_(names) {}

  Expression expression() {
    Expression whole = side();
    if (!in_.at_end()) in_.unexpected();
    return whole;
  }

  std::vector<Expression> relations() {
    refuse_equation_number(in_, names_, role_ == Role::condition);
    std::vector<Expression> found;
    do {
      Expression left = side();
      if (in_.at_end()) {
        in_.fail(
            in_.peek(), "an '=' is missing",
            "Write both sides, as in y' + y = 0. In a [bracketed] list, YAML cuts at every comma.");
      }
      if (!in_.peek().is('=')) in_.unexpected();
      while (in_.peek().is('=')) {
        const std::size_t equals = in_.take().offset;
        const Expression right = side();
        Expression& relation = found.emplace_back(std::exchange(left, right));
        relation.postfix.insert(relation.postfix.end(), right.postfix.begin(), right.postfix.end());
        relation.postfix.push_back({.kind = Kind::binary, .offset = equals, .op = Op::subtract});
        relation.understood += " = " + right.understood;
      }
      if (in_.at_decimal_comma() || !(in_.accept(',') || in_.accept(';') || in_.accept('.'))) break;
    } while (!in_.at_end());
    if (!in_.at_end()) in_.unexpected();
    return found;
  }

 private:
  using Kind = Symbol::Kind;

  Expression side() {
    std::string text = sum().text;
    return {std::exchange(postfix_, {}), std::move(text), in_.locate()};
  }

  Symbol& emit(Kind kind, const Token& token, int index = 0) {
    return postfix_.emplace_back(Symbol{kind, token.offset, index});
  }

  Phrase number(const Token& token, double value, std::string text) {
    emit(Kind::number, token).value = value;
    return {std::move(text)};
  }

  void combine(Phrase& left, const Token& token, Op op, std::string_view symbol,
               const Phrase& right) {
    emit(Kind::binary, token).op = op;
    (left.text += symbol) += right.text;
    left.include(right);
  }

  Phrase sum() {
    Phrase left = product();
    while (in_.peek().is('+') || in_.peek().is('-')) {
      const Token& token = in_.take();
      const bool plus = token.is('+');
      combine(left, token, plus ? Op::add : Op::subtract, plus ? " + " : " - ", product());
    }
    return left;
  }

  Phrase product() {
    Phrase left = unary();
    Phrase last = left;
    for (bool divided = false;;) {
      const Token& token = in_.peek();
      const bool implied = token.kind == Token::Kind::name || in_.at_bracket();
      const bool is_variable_bracket = at_variable_bracket(in_, names_);
      if (!implied && !in_.accept('*') && !in_.accept('/')) return left;
      Phrase right = unary();
      if (implied) check_implied_factor(in_, {token, last, right, divided, is_variable_bracket});
      divided = token.is('/');
      combine(left, token, divided ? Op::divide : Op::multiply, divided ? "/" : "*", right);
      last = std::move(right);
    }
  }

  Phrase unary() {
    const Token& token = in_.peek();
    if (++depth_ > max_nesting)
      in_.fail(token,
               fmt::format("the expression is nested deeper than the limit of {}", max_nesting));
    Phrase result = in_.accept('+') || in_.accept('-') ? unary() : power();
    if (token.is('-')) {
      emit(Kind::unary, token).op = Op::negate;
      result.text.insert(0, "-");
    }
    --depth_;
    return result;
  }

  Phrase power() {
    const bool rooted = in_.peek(1).is('~') && !in_.peek(2).is('(');
    const bool is_unknown =
        in_.peek().kind == Token::Kind::name && names_.unknown(names_.declared(in_.peek().text));
    Phrase base = atom();
    base.ending = rooted ? Phrase::Ending::open : Phrase::Ending::closed;
    base.ends_in_power = false;
    if (!in_.peek().is('^')) return base;

    const bool takes_argument = is_unknown && !base.text.ends_with(')');
    const Token& caret = in_.take();
    const bool bracketed = in_.at_bracket();
    if (takes_argument) refuse_order_as_power(in_, caret, base);
    // x² is echoed as x^2, since y^(2) would be refused.
    const bool single = (caret.raised || in_.peek().is('{')) &&
                        in_.peek(1).kind == Token::Kind::number &&
                        (in_.peek(2).is(')') || in_.peek(2).is('}'));
    const Phrase exponent = single ? bracket() : caret.raised ? atom() : unary();
    base.ending = bracketed ? Phrase::Ending::closed : ending_of_power(base, exponent);
    base.ends_in_power = true;
    combine(base, caret, Op::power, "^", exponent);
    if (takes_argument && at_variable_bracket(in_, names_)) {  // y²(x) is y(x)^2
      for (int i = 0; i < 3; ++i) in_.take();
      base.ending = Phrase::Ending::closed;
      base.ends_in_power = false;
    }
    return base;
  }

  Phrase atom() {
    const Token& token = in_.peek();
    if (token.kind == Token::Kind::number)
      return number(in_.take(), token.value, fmt::format("{}", token.value));
    if (token.kind == Token::Kind::name) return named();
    if (in_.accept('|')) {
      Phrase inner = sum();
      in_.close(token);
      emit(Kind::unary, token).op = Op::abs;
      inner.text = "abs(" + inner.text + ")";
      return inner;
    }
    if (!in_.at_bracket()) in_.unexpected();
    Phrase inner = bracket();
    inner.text = "(" + inner.text + ")";
    if (in_.at_primes()) inner.text += bracket_derivative();
    return inner;
  }

  Phrase bracket() {
    const Token& opening = in_.take();
    Phrase inner = sum();
    in_.close(opening);
    return inner;
  }

  // The self-adjoint form (x^2*y')'.
  std::string bracket_derivative() {
    const Token& primes = in_.take();
    if (role_ != Role::equation || !bound_.empty() || in_.peek().is('('))
      in_.fail(primes, "this bracket cannot be differentiated here", "Write the derivative out.");
    emit(Kind::derivative, primes).order = checked_order(primes.value, in_.locate(), primes.offset);
    return primes.text;
  }

  Phrase named() {
    const Token& token = in_.take();
    const std::string name = names_.declared(token.text);
    if (const auto level = std::ranges::find(bound_, name); level != bound_.end()) {
      emit(Kind::variable, token, static_cast<int>(level - bound_.begin()) + 1);
      return {name};
    }
    if (const auto index = names_.unknown(name)) return unknown(token, *index);
    const std::string function = function_name(name);
    if (names_.declares(name)) {
      if (at_variable_bracket(in_, names_) || (in_.peek().is('(') && !function.empty())) {
        in_.fail(token,
                 fmt::format("{}(...) is ambiguous: it could be a function or a product", name),
                 fmt::format("For a product, write {}*(...). For a function, rename the parameter.",
                             name));
      }
      if (name == names_.variable) return variable(token);
      emit(Kind::parameter, token, names_.parameters.at(name));
      return {name};
    }
    if (name == "pi" || name == "Pi") return number(token, std::numbers::pi, "pi");
    if (name == "e") return number(token, std::numbers::e, "e");
    if (name == "caputo") return caputo(token);
    if (name == "integral") return integral(token);
    if (function.empty())
      in_.fail(token, fmt::format("unknown name '{}'", name), names_.remedy(name, in_.at_primes()));
    return call(token, function);
  }

  Phrase variable(const Token& token) {
    if (role_ == Role::number || role_ == Role::condition) {
      in_.fail(token, fmt::format("this must not depend on {}", names_.variable),
               role_ == Role::condition ? "A condition holds at a point: y(0) = 1." : "");
    }
    emit(Kind::variable, token);
    return {.text = names_.variable, .has_variable = true};
  }

  Phrase call(const Token& token, const std::string& function) {
    const bool radical = in_.accept('~');
    if (!in_.at_bracket() && (!radical || in_.peek(1).is('~'))) {
      in_.fail(token, fmt::format("the function {} needs its argument in brackets", function),
               fmt::format("Write {0}(x), and {0}(x)^2 for its square.", function));
    }
    Phrase result = in_.at_bracket() ? bracket() : atom();
    emit(Kind::function, token, function_number(function));
    result.text = fmt::format("{}({})", function, result.text);
    return result;
  }

  Phrase unknown(const Token& token, int index) {
    Phrase result{.text = names_.unknowns[index], .has_unknown = true};
    std::string& text = result.text;
    if (role_ == Role::number || role_ == Role::function)
      in_.fail(token, fmt::format("this must not depend on the unknown {}", text));
    const int order =
        in_.at_primes() ? checked_order(in_.take().value, in_.locate(), token.offset) : 0;
    text.append(order, '\'');
    if (in_.peek().is('(')) {
      const Phrase argument = bracket();
      refuse_product_as_argument(in_, names_, token, text, argument);
      text += "(" + argument.text + ")";
      result.include(argument);
    } else if (in_.at_bracket()) {
      in_.fail(in_.peek(), "this bracket is ambiguous: it could hold an argument or a factor",
               fmt::format("Write {0}(...) or {0}*(...).", text));
    } else if (!bound_.empty()) {
      in_.fail(token, fmt::format("inside an integral, {} needs its argument", text),
               fmt::format("Write {0}({1}) or {0}({2}).", text, bound_.back(), names_.variable));
    } else if (role_ == Role::condition) {
      in_.fail(token, fmt::format("a condition needs the point at which {} is taken", text),
               fmt::format("Write {}(0), for example.", text));
    } else {
      emit(Kind::variable, token);
      result.has_bare_unknown = true;
    }
    emit(Kind::unknown, token, index).order = order;
    return result;
  }

  Phrase caputo(const Token& token) {
    constexpr std::string_view form = "Write caputo(y, 0.5), in an equation and outside integrals.";
    const Token& opening = in_.peek();
    if (role_ != Role::equation || !bound_.empty() || !in_.accept('('))
      in_.fail(token, "misplaced caputo", form);
    Phrase result = sum();
    if (!in_.accept(','))
      in_.fail(opening, "caputo needs an order; in a [bracketed] list, YAML cuts at every comma",
               form);
    const auto order_offset = static_cast<int>(in_.peek().offset);
    const Phrase order = sum();
    in_.close(opening);
    if (in_.peek().is('('))
      in_.fail(in_.peek(), "caputo cannot be taken at another point", "For a product, write *.");
    emit(Kind::caputo, token, order_offset);
    result.text = fmt::format("caputo({}, {})", result.text, order.text);
    return result;
  }

  // The name after the first comma that belongs to the bracket just opened.
  [[nodiscard]] const Token& integration_variable() const {
    int depth = 0;
    for (std::size_t ahead = 0; in_.peek(ahead).kind != Token::Kind::end && depth >= 0; ++ahead) {
      const Token& token = in_.peek(ahead);
      if (token.is(',') && depth == 0) return in_.peek(ahead + 1);
      depth += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
    }
    return in_.all().back();
  }

  Phrase integral(const Token& token) {
    constexpr std::string_view form =
        "Write integral(EXPR, t, LOW, HIGH). In a [bracketed] list, YAML cuts at every comma.";
    const Token& opening = in_.peek();
    if (role_ == Role::number || role_ == Role::function)
      in_.fail(token, "an integral belongs in an equation or a condition");
    if (!in_.accept('(') || integration_variable().kind != Token::Kind::name)
      in_.fail(token, "integral needs four arguments", form);
    const Token& dummy = integration_variable();
    const bool taken =
        names_.declares(dummy.text) && (role_ == Role::equation || dummy.text != names_.variable);
    if (taken || std::ranges::count(bound_, dummy.text) != 0)
      in_.fail(dummy, fmt::format("'{}' is already in use", dummy.text),
               "Integrate over another name, such as s.");
    bound_.push_back(dummy.text);
    const int level = static_cast<int>(bound_.size());
    if (level > max_nested_integrals)
      in_.fail(token, fmt::format("integrals are nested deeper than the limit of {}",
                                  max_nested_integrals));
    Phrase result = sum();
    bound_.pop_back();
    if (!in_.accept(',')) in_.unexpected();
    in_.take();

    result.text = fmt::format("integral({}, {}", result.text, dummy.text);
    for (int end = 0; end < 2; ++end) {
      if (!in_.accept(',')) in_.fail(in_.peek(), "integral needs four arguments", form);
      const Token& start = in_.peek();
      const Phrase limit = sum();
      if (limit.has_unknown || limit.has_integral)
        in_.fail(start, "the limits of an integral cannot hold an unknown or an integral");
      result.text += ", " + limit.text;
      result.include(limit);
    }
    in_.close(opening);
    emit(Kind::integral, token, level);
    result.text += ")";
    result.has_integral = true;
    return result;
  }

  TokenStream in_;
  Role role_;
  const Vocabulary& names_;
  std::vector<Symbol> postfix_;
  int depth_ = 0;
  std::vector<std::string> bound_;  // the variables of the enclosing integrals
};

}  // namespace

Expression parse_expression(const Text& text, Role role, const Vocabulary& names) {
  return Parser(text, role, names).expression();
}

std::vector<Expression> parse_relations(const Text& text, Role role, const Vocabulary& names) {
  return Parser(text, role, names).relations();
}

}  // namespace emden
