#include "problems/language/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "problems/language/ambiguity.hpp"
#include "problems/language/functions.hpp"
#include "problems/language/leibniz.hpp"

namespace emden {
namespace {

Phrase::Shape term_shape(const Contents& contents) {
  return contents.has_variable || contents.has_time || contents.has_unknown
             ? Phrase::Shape::other_term
             : Phrase::Shape::constant;
}

Phrase called(const std::string& function, Phrase arguments) {
  arguments.text = fmt::format("{}({})", function, arguments.text);
  arguments.shape = term_shape(arguments);
  return arguments;
}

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
    const Phrase whole = sum();
    return {std::exchange(postfix_, {}), whole.text, in_.locate(), whole};
  }

  Symbol& emit(Kind kind, const Token& token, int index = 0) {
    return postfix_.emplace_back(Symbol{kind, token.offset, index});
  }

  Phrase number(const Token& token, double value, std::string text) {
    emit(Kind::number, token).value = value;
    return Phrase(std::move(text));
  }

  void combine(Phrase& left, const Token& token, Op op, std::string_view symbol,
               const Phrase& right) {
    emit(Kind::binary, token).op = op;
    left.combine(op, symbol, right);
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
      if (postfix_.back().kind == Kind::infinity) {
        postfix_.back().value *= -1;
      } else {
        emit(Kind::negation, token);
      }
      result.text.insert(0, "-");
      result.shape = term_shape(result);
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
    if (takes_argument && !names_.evolves() &&
        at_variable_bracket(in_, names_)) {  // y²(x) is y(x)^2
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
      emit_function(token, "abs", 1);
      inner.text = "abs(" + inner.text + ")";
      inner.shape = term_shape(inner);
      return inner;
    }
    if (!in_.at_bracket()) in_.unexpected();
    Phrase inner = bracket();
    inner.text = "(" + inner.text + ")";
    return differentiated(std::move(inner));
  }

  // With the primes or the subscript that follows.
  Phrase differentiated(Phrase inner) {
    const Token& token = in_.peek();
    if (in_.at_primes()) return derivative(std::move(inner), token, primes(token), 0, true);
    const auto subscript = names_.subscripted(token.text);
    if (!subscript || !subscript->head.empty()) return inner;
    return derivative(std::move(inner), in_.take(), subscript->order, subscript->time_order, true);
  }

  Phrase bracket() {
    const Token& opening = in_.take();
    Phrase inner = sum();
    in_.close(opening);
    return inner;
  }

  // The self-adjoint form (x^2*y')'.
  Phrase derivative(Phrase inner, const Token& token, int order, int time_order, bool is_postfix) {
    if (role_ != Role::equation || !bound_.empty() || (is_postfix && in_.peek().is('(')))
      in_.fail(token, "this bracket cannot be differentiated here", "Write the derivative out.");
    for (const auto& [level, count] : {std::pair{0, order}, {time_level, time_order}})
      if (count > 0)
        emit(Kind::derivative, token, level).order =
            checked_order(count, in_.locate(), token.offset);
    inner.text += names_.marks(order, time_order);
    inner.has_operator = true;
    inner.shape = Phrase::Shape::other_term;
    return inner;
  }

  Phrase named() {
    const Token& token = in_.peek();
    if (const auto found = find_leibniz(
            in_.rest(), [&](const std::string& name) { return names_.declares(name); }))
      return leibniz(*found);
    in_.take();
    const std::string name = names_.declared(token.text);
    if (const auto level = std::ranges::find(bound_, name); level != bound_.end()) {
      emit(Kind::variable, token, static_cast<int>(level - bound_.begin()) + 1);
      return Phrase(name);
    }
    if (const auto index = names_.unknown(name)) return unknown(token, *index, primes(token));
    if (names_.definitions.contains(name)) return differentiated(definition(token, name));
    if (const auto found = names_.subscripted(name)) {
      if (const auto index = names_.unknown(found->head))
        return unknown(token, *index, found->order, found->time_order);
      if (names_.definitions.contains(found->head) && in_.peek().is('('))
        in_.fail(token, "a definition's derivative cannot be taken at another point",
                 "Write the derivative out.");
      if (names_.definitions.contains(found->head))
        return derivative(definition(token, found->head), token, found->order, found->time_order,
                          true);
    }
    if (names_.tables.contains(name)) return table(token, name);
    if (names_.outputs.contains(name)) return output(token, name);
    const std::optional<int> function = find_function(name);
    if (names_.declares(name)) {
      if (at_variable_bracket(in_, names_) ||
          (in_.peek().is('(') && function && !functions()[*function].yields)) {
        in_.fail(token,
                 fmt::format("{}(...) is ambiguous: it could be a function or a product", name),
                 fmt::format("For a product, write {}*(...). For a function, rename the parameter.",
                             name));
      }
      if (name == names_.variable || name == names_.time) return variable(token, name);
      emit(Kind::parameter, token, names_.parameters.at(name));
      return Phrase(name);
    }
    if (name == "pi" || name == "Pi") return number(token, std::numbers::pi, "pi");
    if (name == "e") return number(token, std::numbers::e, "e");
    if (names_.has_infinity && role_ != Role::function && means_infinity(name)) {
      emit(Kind::infinity, token).value = 1;
      return Phrase("inf");
    }
    if (names_.evolves() && (name == "caputo" || name == "integral" || name == "at") &&
        in_.at_bracket())
      in_.fail(token, fmt::format("an evolution equation cannot hold {}", name),
               "It may hold derivatives, and delays such as u(x, t - 1).");
    if (name == "caputo") return caputo(token);
    if (name == "integral") return integral(token);
    if (name == "at" && in_.peek().is('(')) return at(token);
    if (name == "delta" && in_.at_bracket()) return delta(token);
    if (!function || (functions()[*function].yields && !in_.at_bracket()))
      in_.fail(token, fmt::format("unknown name '{}'", name),
               names_.remedy(name, in_.at_primes(), in_.at_bracket()));
    return call(token, functions()[*function]);
  }

  Phrase variable(const Token& token, const std::string& name) {
    if (role_ == Role::number || (role_ == Role::condition && !names_.evolves())) {
      in_.fail(token, fmt::format("this must not depend on {}", name),
               role_ == Role::condition ? "A condition holds at a point: y(0) = 1." : "");
    }
    const bool is_time = name == names_.time;
    emit(is_time ? Kind::time : Kind::variable, token);
    Phrase result(name);
    (is_time ? result.has_time : result.has_variable) = true;
    result.shape = Phrase::Shape::variable;
    return result;
  }

  void emit_function(const Token& token, const std::string& name, int arguments) {
    emit(Kind::function, token, find_function(name).value_or(0)).order = arguments;
  }

  // `a < b`, or `a < b <= c`.
  Phrase comparison() {
    const auto compares = [&] { return in_.peek().is('<') || in_.peek().is('>'); };
    Phrase result = sum();
    if (!compares())
      in_.fail(in_.peek(), "if needs a comparison with <, <=, > or >=", "Write if(x < 1, a, b).");
    for (std::vector<Symbol> middle; compares();) {
      const Token& sign = in_.take();
      const bool is_second = !middle.empty();
      postfix_.insert(postfix_.end(), middle.begin(), middle.end());
      const auto start = std::ssize(postfix_);
      result.combine(Op::add, " " + sign.text + " ", sum());
      middle.assign(postfix_.begin() + start, postfix_.end());
      emit_function(sign, sign.text, 2);
      if (!is_second) continue;
      emit(Kind::binary, sign).op = Op::multiply;
      break;
    }
    return result;
  }

  Phrase call(const Token& token, const Function& function) {
    const bool radical = in_.accept('~');
    if (!in_.at_bracket() && (!radical || in_.peek(1).is('~'))) {
      in_.fail(token, fmt::format("the function {} needs its argument in brackets", function.name),
               fmt::format("Write {0}, and {0}^2 for its square.", function.usage));
    }
    int count = 1;
    Phrase result;
    if (in_.at_bracket()) {
      const Token& opening = in_.take();
      result = function.name == "if" ? comparison() : sum();
      for (; count < function.max_arguments && in_.accept(','); ++count)
        result.combine(Op::add, ", ", sum());
      if (count < function.min_arguments) {
        in_.fail(in_.peek(),
                 fmt::format("{} needs {} arguments", function.name, function.min_arguments),
                 fmt::format("Write {}. In [brackets] or {{braces}}, YAML cuts at every comma: put "
                             "the expression in double quotes.",
                             function.usage));
      }
      in_.close(opening);
    } else {
      result = atom();
    }
    emit_function(token, function.name, count);
    return called(function.name, std::move(result));
  }

  Phrase delta(const Token& token) {
    if (role_ != Role::equation || !bound_.empty())
      in_.fail(token, "delta belongs in an equation, outside integrals",
               "For an integral over delta(t - c), write the integrand's value at c.");
    Phrase result = bracket();
    if (result.has_unknown)
      in_.fail(token, "the place of a delta cannot depend on an unknown",
               fmt::format("Write delta({} - c).", names_.variable));
    emit(Kind::delta, token);
    result.has_operator = true;
    return called("delta", std::move(result));
  }

  Phrase table(const Token& token, const std::string& name) {
    if (role_ == Role::number || !in_.peek().is('('))
      in_.fail(token,
               fmt::format("the table {} needs an argument, and belongs in an equation, a "
                           "condition or a function",
                           name),
               fmt::format("Write {}({}).", name, names_.variable));
    Phrase result = bracket();
    emit(Kind::table, token, names_.tables.at(name));
    return called(name, std::move(result));
  }

  // An earlier output is written out, with its integrals inside those that are open here.
  Phrase output(const Token& token, const std::string& name) {
    constexpr std::size_t max_symbols = 100'000;
    for (Symbol symbol : names_.outputs.at(name)->postfix) {
      symbol.offset = token.offset;
      if (symbol.kind == Kind::integral || (symbol.kind == Kind::variable && symbol.index > 0))
        require_nesting(token, symbol.index += static_cast<int>(bound_.size()));
      postfix_.push_back(symbol);
    }
    if (postfix_.size() > max_symbols)
      in_.fail(token, fmt::format("written out, this output is longer than the limit of {} terms",
                                  max_symbols));
    return Phrase(name);
  }

  void require_nesting(const Token& token, int level) const {
    if (level > max_nested_integrals)
      in_.fail(token, fmt::format("integrals are nested deeper than the limit of {}",
                                  max_nested_integrals));
  }

  // Where an unknown or a definition is taken: at the argument that follows, or else at x.
  void locate(const Token& token, Phrase& result) {
    const std::string& text = result.text;
    if (names_.evolves() && in_.peek().is('(')) {
      locate_in_time(token, result);
    } else if (in_.peek().is('(')) {
      const Phrase argument = bracket();
      refuse_product_as_argument(in_, names_, token, text, argument,
                                 role_ != Role::condition && bound_.empty());
      result.text += "(" + argument.text + ")";
      result.has_variable = result.has_bare_unknown = false;
      result.include(argument);
    } else if (in_.at_bracket()) {
      in_.fail(in_.peek(), "this bracket is ambiguous: it could hold an argument or a factor",
               fmt::format("Write {0}(...) or {0}*(...).", text));
    } else if (!bound_.empty()) {
      in_.fail(token, fmt::format("inside an integral, {} needs its argument", text),
               fmt::format("Write {0}({1}) or {0}({2}).", text, bound_.back(), names_.variable));
    } else if (role_ == Role::condition && (result.has_unknown || !names_.evolves())) {
      in_.fail(token, fmt::format("a condition needs the point at which {} is taken", text),
               names_.evolves() ? fmt::format("Write {0}({1}, 0) or {0}(0, {2}), for example.",
                                              text, names_.variable, names_.time)
                                : fmt::format("Write {}(0), for example.", text));
    } else {
      emit_here(token);
    }
  }

  void emit_here(const Token& token) {
    emit(Kind::variable, token);
    if (names_.evolves()) emit(Kind::time, token);
  }

  // u(x, t - 1). A definition that holds just one of the variables may take just that.
  void locate_in_time(const Token& token, Phrase& result) {
    const Token& opening = in_.take();
    const auto start = std::ssize(postfix_);
    Phrase arguments = sum();
    if (in_.accept(',')) {
      arguments.combine(Op::add, ", ", sum());
    } else if (result.has_unknown || (result.has_variable && result.has_time) ||
               arguments.has_unknown || arguments.shape == Phrase::Shape::other_sum) {
      in_.fail(token, fmt::format("{} takes two arguments", result.text),
               fmt::format("Write {0}({1}, {2}), or {0}*(...) for a product. In a [bracketed] "
                           "list, YAML cuts at every comma.",
                           result.text, names_.variable, names_.time));
    } else if (result.has_time) {
      postfix_.insert(postfix_.begin() + start, {Kind::variable, token.offset});
    } else {
      emit(Kind::time, token);
    }
    if (in_.peek().is(','))
      in_.fail(in_.peek(), "there is a third argument",
               fmt::format("The variables are {} and {}.", names_.variable, names_.time));
    in_.close(opening);
    result.text += "(" + arguments.text + ")";
    result.has_variable = result.has_time = result.has_bare_unknown = false;
    result.include(arguments);
  }

  Phrase definition(const Token& token, const std::string& name) {
    const auto& [index, contents] = names_.definitions.at(name);
    if (role_ == Role::number)
      in_.fail(token, fmt::format("{} is a definition, and a number cannot use one", name),
               "Put it under 'parameters'.");
    if (role_ == Role::function &&
        (contents.has_unknown || contents.has_integral || contents.has_operator))
      in_.fail(
          token,
          fmt::format("this must not depend on an unknown, an integral or a derivative, as {} does",
                      name));
    const bool moved =
        in_.peek().is('(') && (names_.evolves() || !at_variable_bracket(in_, names_));
    if ((contents.has_integral || contents.has_operator) &&
        (moved || role_ != Role::equation || !bound_.empty()))
      in_.fail(token, fmt::format("{} holds an integral, a delta or a derivative of a bracket, so "
                                  "it can only stand by itself in an equation",
                                  name));
    Phrase result(name);
    result.include(contents);
    if (contents.has_variable || contents.has_time || contents.has_unknown) {
      locate(token, result);
    } else {
      emit_here(token);
    }
    emit(Kind::definition, token, index).order = names_.evolves() ? 1 : 0;
    result.shape = term_shape(result);
    return result;
  }

  int primes(const Token& name) {
    if (in_.at_primes() && names_.evolves())
      in_.fail(in_.peek(), "with two variables, a prime does not say which derivative is meant",
               fmt::format("Write a subscript: _{} or _{}.", names_.variable, names_.time));
    return in_.at_primes() ? checked_order(in_.take().value, in_.locate(), name.offset) : 0;
  }

  Phrase unknown_itself(const Token& token, int index, int order, int time_order = 0) {
    Phrase result(names_.unknowns[index]);
    if (role_ == Role::number || role_ == Role::function)
      in_.fail(token, fmt::format("this must not depend on the unknown {}", result.text));
    result.text += names_.marks(order, time_order);
    result.has_unknown = true;
    result.shape = Phrase::Shape::other_term;
    return result;
  }

  Phrase unknown(const Token& token, int index, int order, int time_order = 0) {
    checked_order(std::max(order, time_order), in_.locate(), token.offset);
    Phrase result = unknown_itself(token, index, order, time_order);
    result.has_bare_unknown = true;
    locate(token, result);
    Symbol& symbol = emit(names_.evolves() ? Kind::partial : Kind::unknown, token, index);
    symbol.order = order;
    symbol.time_order = time_order;
    return result;
  }

  // at(y', x/2), which cannot be mistaken for a product.
  Phrase at(const Token& token) {
    const Token& opening = in_.take();
    const auto found =
        find_leibniz(in_.rest(), [&](const std::string& name) { return names_.declares(name); });
    const std::string name = names_.declared(found ? found->of : in_.peek().text);
    const auto index = names_.unknown(name);
    const auto defined = names_.definitions.find(name);
    const bool movable = !found && role_ != Role::number && defined != names_.definitions.end() &&
                         !defined->second.contents.has_integral &&
                         !defined->second.contents.has_operator &&
                         (role_ != Role::function || !defined->second.contents.has_unknown);
    in_.skip(found ? found->before : 1);
    const int order = found ? order_of(*found, token) : index ? primes(token) : 0;
    if ((!index && !movable) || !in_.accept(','))
      in_.fail(token, "at takes an unknown or a definition, and then a point",
               "Write at(y, 1 - x) or at(y', x/2).");
    Phrase result = index ? unknown_itself(token, *index, order) : Phrase(name);
    if (!index) result.has_unknown = defined->second.contents.has_unknown;
    result.combine(Op::add, ", ", sum());
    in_.close(opening);
    emit(index ? Kind::unknown : Kind::definition, token, index ? *index : defined->second.index)
        .order = order;
    return called("at", std::move(result));
  }

  int order_of(const Leibniz& found, const Token& token) const {
    if (const std::string by = names_.declared(found.by);
        by != names_.variable && by != names_.time)
      in_.fail(token,
               fmt::format("this is a derivative by {}, and the variable is {}", found.by,
                           names_.variable),
               names_.evolves()
                   ? fmt::format("The other is {}. emden takes no third one.", names_.time)
                   : "Use one variable throughout, or name two, as in 'domain: {x: [0, 1], t: [0, "
                     "1]}'.");
    if (found.order != found.order_below || found.order < 1 ||
        found.order != std::round(found.order))
      in_.fail(token, "the orders above and below the bar must be one whole number",
               "Write d^2y/dx^2 for a second derivative, and (dy/dx)^2 for a square.");
    return checked_order(found.order, in_.locate(), token.offset);
  }

  Phrase leibniz(const Leibniz& found) {
    const Token& token = in_.peek();
    const int time_order = names_.declared(found.by) == names_.time ? order_of(found, token) : 0;
    const int order = order_of(found, token) - time_order;
    in_.skip(found.before);
    if (found.of.empty() && in_.at_bracket()) {
      Phrase inner = called("", bracket());
      in_.skip(found.after);
      if (in_.peek().is('^') && found.after == 0)
        in_.fail(in_.peek(),
                 "this power is ambiguous: it could be taken before or after the derivative",
                 "Write d/dx((...)^2) or (d/dx(...))^2.");
      return derivative(std::move(inner), token, order, time_order, false);
    }
    if (const auto index = names_.unknown(names_.declared(found.of)))
      return unknown(token, *index, order, time_order);
    if (!names_.definitions.contains(found.of))
      in_.fail(token,
               found.of.empty() ? "d/dx needs a bracket after it"
                                : fmt::format("'{}' is not an unknown", found.of),
               "Write dy/dx or d/dx(k*dy/dx), and list y under 'unknowns'.");
    return derivative(differentiated(definition(token, found.of)), token, order, time_order, false);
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
    result.text += ", " + order.text;
    result.has_operator = true;
    return called("caputo", std::move(result));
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
    require_nesting(token, level);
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
    result.shape = Phrase::Shape::other_term;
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
