#include "suite/expr/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "suite/expr/calculus.hpp"

namespace emden {
namespace {

using Kind = Token::Kind;

struct Phrase {
  NodeId node = no_node;
  std::string text;
};

// relation = sum "=" sum          sum   = product {("+" | "-") product}
// product  = unary {["*" | "/"] unary}
// unary    = {"+" | "-"} atom ["^" unary]
class Parser {
 public:
  Parser(const Text& text, Role role, const Vocabulary& names, Graph& graph)
      : text_(text), role_(role), names_(names), graph_(graph), tokens_(tokenize(text)) {}

  Parsed expression() {
    Phrase whole = sum();
    if (peek().kind != Kind::end) unexpected();
    return {whole.node, std::move(whole.text), std::move(mentions_)};
  }

  std::vector<Parsed> relations() {
    refuse_equation_number();
    std::vector<Parsed> found;
    do {
      Phrase left = sum();
      if (peek().kind == Kind::end) {
        fail(
            peek(), "an '=' is missing",
            "Write both sides, as in y' + y = 0. In a [bracketed] list, YAML cuts at every comma.");
      }
      if (!peek().is('=')) unexpected();
      while (accept('=')) {
        Phrase right = sum();
        found.push_back({graph_.apply(Op::subtract, left.node, right.node),
                         left.text + " = " + right.text, std::exchange(mentions_, {})});
        left = std::move(right);
      }
      if (at_decimal_comma() || !(accept(',') || accept(';') || accept('.'))) break;
    } while (peek().kind != Kind::end);
    if (peek().kind != Kind::end) unexpected();
    return found;
  }

 private:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const Token& take() { return tokens_[std::min(at_++, tokens_.size() - 1)]; }
  bool accept(char symbol) { return peek().is(symbol) && (++at_ != 0); }
  [[nodiscard]] bool at_bracket() const {
    return peek().is('(') || peek().is('[') || peek().is('{');
  }
  [[nodiscard]] bool at_variable_bracket() const {
    return peek().is('(') && names_.declared(peek(1).text) == names_.variable && peek(2).is(')');
  }
  [[nodiscard]] bool at_decimal_comma() const {
    return at_ > 0 && peek().is(',') && tokens_[at_ - 1].kind == Kind::number &&
           peek(1).kind == Kind::number && peek(1).offset == peek().offset + 1;
  }

  [[noreturn]] void fail(const Token& token, std::string_view cause,
                         std::string_view remedy = {}) const {
    throw InputError(text_.locate(token.offset), cause, remedy);
  }

  [[noreturn]] void unexpected() const {
    const Token& token = peek();
    if (at_decimal_comma())
      fail(token, "a comma stands inside a number", "Use a decimal point, and no separators: 0.5.");
    if (token.is(')') || token.is(']') || token.is('}'))
      fail(token, fmt::format("unbalanced bracket '{}'", token.text),
           "Remove it, or add the opening bracket or the term that belongs before it.");
    if (token.kind == Kind::end)
      fail(token, "the expression ends too soon", "Add the missing term.");
    if (token.kind == Kind::primes)
      fail(token, "a prime or a quote is out of place",
           "Primes follow an unknown directly, as in y'(x/2). Quote text with straight double "
           "quotes.");
    if (token.kind == Kind::number)
      fail(token, fmt::format("an operator is missing before {}", token.text),
           "Write * for a product or ^ for a power, and numbers without spaces.");
    fail(token, fmt::format("'{}' was not expected here", token.text),
         "Operators are + - * / ^, each between two terms.");
  }

  void close(const Token& opening) {
    const char closing = opening.is('(')   ? ')'
                         : opening.is('[') ? ']'
                         : opening.is('{') ? '}'
                                           : '|';
    if (accept(closing)) return;
    if (peek().kind != Kind::end && !peek().is('=')) unexpected();
    fail(opening, fmt::format("this bracket '{}' is never closed", opening.text),
         fmt::format("Add '{}'. In a [bracketed] list, YAML cuts at every comma.", closing));
  }

  NodeId checked(const Token& token, NodeId node) const {
    if (!std::isfinite(graph_.number(node).value_or(0)))
      fail(token, "this has no finite value", "Check for a division by zero or a negative root.");
    return node;
  }

  void combine(Phrase& left, const Token& token, Op op, std::string_view symbol,
               const Phrase& right) {
    if (op == Op::divide && graph_.number(right.node) == 0) fail(token, "division by zero");
    left.node = checked(token, graph_.apply(op, left.node, right.node));
    (left.text += symbol) += right.text;
  }

  Phrase sum() {
    Phrase left = product();
    while (peek().is('+') || peek().is('-')) {
      const Token& token = take();
      const bool plus = token.is('+');
      combine(left, token, plus ? Op::add : Op::subtract, plus ? " + " : " - ", product());
    }
    return left;
  }

  Phrase product() {
    Phrase left = unary();
    NodeId last = left.node;
    for (bool divided = false;;) {
      const Token& token = peek();
      const bool implied = token.kind == Kind::name || at_bracket();
      // In y²(x/2), or (y')(x), the bracket may be an argument.
      const bool may_be_argument =
          token.is('(') && graph_.has_state(last) && (ended_in_power_ || at_variable_bracket());
      const bool unclear = implied && (divided || open_ended_);
      if (!implied && !accept('*') && !accept('/')) return left;
      divided = token.is('/');
      const Phrase right = unary();
      if (may_be_argument && !graph_.has_state(right.node)) {
        fail(token, "this bracket is ambiguous: it could hold an argument or a factor",
             "Write y(x/2)^2 for a power of y at x/2, and y^2*(x/2) for a product.");
      }
      if (unclear) {
        fail(token, "without an operator, it is unclear where this factor belongs",
             "Write * and brackets: 1/(2*x) or (1/2)*x, and e^(2*x) or (e^2)*x.");
      }
      combine(left, token, divided ? Op::divide : Op::multiply, divided ? "/" : "*", right);
      last = right.node;
    }
  }

  Phrase unary() {
    const Token& token = peek();
    if (++depth_ > most_nesting)
      fail(token,
           fmt::format("the expression is nested deeper than the limit of {}", most_nesting));
    Phrase result;
    if (accept('+')) {
      result = unary();
    } else if (accept('-')) {
      result = unary();
      result = {graph_.apply(Op::negate, result.node), "-" + result.text};
    } else {
      result = power();
    }
    --depth_;
    return result;
  }

  Phrase power() {
    const bool rooted = peek(1).is('~') && !peek(2).is('(');
    const bool bare = peek().kind == Kind::name && names_.unknown(names_.declared(peek().text));
    Phrase base = atom();
    open_ended_ = rooted;
    ended_in_power_ = false;
    if (!peek().is('^')) return base;
    const bool takes_argument = bare && !base.text.ends_with(')');
    const Token& token = take();
    const bool bracketed = at_bracket();
    if (takes_argument) refuse_order_as_power(token, base);
    // x² is echoed as x^2, since y^(2) would be refused.
    const bool single = (token.raised || peek().is('{')) && peek(1).kind == Kind::number &&
                        (peek(2).is(')') || peek(2).is('}'));
    combine(base, token, Op::power, "^", single ? bracket() : token.raised ? atom() : unary());
    open_ended_ = !bracketed;
    ended_in_power_ = true;
    if (takes_argument && at_variable_bracket()) {  // y²(x) is y(x)^2
      at_ += 3;
      open_ended_ = ended_in_power_ = false;
    }
    return base;
  }

  // y^(4), or LaTeX's y^{(4)}.
  void refuse_order_as_power(const Token& caret, const Phrase& base) const {
    const std::size_t open = caret.raised || peek().is('{') ? 1 : 0;
    const Token& order = peek(open + 1);
    const bool counts = order.kind == Kind::number &&
                        order.text.find_first_not_of("0123456789") == std::string::npos;
    if (base.text.ends_with('\'') || !peek(open).is('(') || !peek(open + 2).is(')')) return;
    if (!counts && order.text != "iv" && order.text != "vi") return;
    fail(
        caret,
        fmt::format("{}^({}) is ambiguous: it could be a derivative or a power", base.text,
                    order.text),
        fmt::format("Write a derivative with primes, {0}'''', and a power without brackets, {0}^4.",
                    base.text));
  }

  // A pasted "y' = 1   (12)" would otherwise be a product.
  void refuse_equation_number() const {
    if (tokens_.size() < 5) return;
    const std::span tail = std::span(tokens_).last(5);
    const bool numbered =
        tail[1].is('(') && tail[1].spaced && tail[2].kind == Kind::number && tail[3].is(')');
    const bool after_operator =
        tail[0].kind == Kind::symbol && tail[0].text.find_first_of(")]}|") == std::string::npos;
    const bool is_argument = !function_name(tail[0].text).empty() ||
                             (role_ == Role::condition &&
                              (tail[0].kind == Kind::primes || names_.unknown(tail[0].text)));
    if (numbered && !after_operator && !is_argument)
      fail(tail[1], "this looks like an equation's number",
           "Remove it. For a factor write *, and for an argument leave out the space.");
  }

  Phrase atom() {
    const Token& token = peek();
    if (token.kind == Kind::number)
      return {graph_.constant(take().value), fmt::format("{}", token.value)};
    if (token.kind == Kind::name) return named();
    if (accept('|')) {
      const Phrase inner = sum();
      close(token);
      return {graph_.apply(Op::abs, inner.node), "abs(" + inner.text + ")"};
    }
    if (!at_bracket()) unexpected();
    Phrase inner = bracket();
    inner.text = "(" + inner.text + ")";
    if (peek().kind == Kind::primes) differentiate_bracket(inner);
    return inner;
  }

  Phrase bracket() {
    const Token& opening = take();
    Phrase inner = sum();
    close(opening);
    return inner;
  }

  // The self-adjoint form (x^2*y')'.
  void differentiate_bracket(Phrase& inner) {
    const Token& primes = take();
    const auto is_integral = [&](NodeId id) { return graph_[id].op == Op::integral; };
    if (role_ != Role::equation || !bound_.empty() || peek().is('(') ||
        std::ranges::any_of(graph_.steps(inner.node), is_integral)) {
      fail(primes, "this bracket cannot be differentiated here", "Write the derivative out.");
    }
    for (int i = 0; i < order_of(primes, primes.value); ++i)
      inner.node = differentiate(graph_, inner.node);
    for (const NodeId id : graph_.steps(inner.node))
      if (graph_[id].op == Op::probe) order_of(primes, graph_[id].order);
    inner.text += primes.text;
  }

  int order_of(const Token& token, double order) const {
    if (order > most_order)
      fail(token, fmt::format("the order is above the limit of {}", most_order));
    return static_cast<int>(order);
  }

  Phrase named() {
    const Token& token = take();
    const std::string name = names_.declared(token.text);
    if (const auto level = std::ranges::find(bound_, name); level != bound_.end())
      return {graph_.variable(static_cast<int>(level - bound_.begin()) + 1), name};
    if (const auto unknown = names_.unknown(name)) return probe(token, *unknown);
    const std::string function = function_name(name);
    if (names_.declares(name)) {
      if (at_variable_bracket() || (peek().is('(') && !function.empty())) {
        fail(token, fmt::format("{}(...) is ambiguous: it could be a function or a product", name),
             fmt::format("For a product, write {}*(...). For a function, rename the parameter.",
                         name));
      }
      if (name != names_.variable) return {graph_.constant(names_.parameters.at(name)), name};
      if (role_ == Role::number || role_ == Role::condition) {
        fail(token, fmt::format("this must not depend on {}", name),
             role_ == Role::condition ? "A condition holds at a point: y(0) = 1." : "");
      }
      ++variable_uses_;
      return {graph_.variable(), name};
    }
    if (name == "pi" || name == "Pi") return {graph_.constant(std::numbers::pi), "pi"};
    if (name == "e") return {graph_.constant(std::numbers::e), "e"};
    if (name == "caputo") return caputo(token);
    if (name == "integral") return integral(token);
    if (function.empty())
      fail(token, fmt::format("unknown name '{}'", name),
           names_.remedy(name, peek().kind == Kind::primes));
    return call(token, function);
  }

  Phrase call(const Token& token, const std::string& function) {
    const bool radical = accept('~');
    if (!at_bracket() && (!radical || peek(1).is('~'))) {
      fail(token, fmt::format("the function {} needs its argument in brackets", function),
           fmt::format("Write {0}(x), and {0}(x)^2 for its square.", function));
    }
    const Phrase argument = at_bracket() ? bracket() : atom();
    return {checked(token, call_function(graph_, function, argument.node)),
            fmt::format("{}({})", function, argument.text)};
  }

  Phrase probe(const Token& token, int unknown) {
    std::string text = names_.unknowns[unknown];
    if (role_ == Role::number || role_ == Role::function)
      fail(token, fmt::format("this must not depend on the unknown {}", text));
    const int order = peek().kind == Kind::primes ? order_of(token, take().value) : 0;
    text.append(order, '\'');
    NodeId location = graph_.variable();
    if (peek().is('(')) {
      const int bare_before = bare_unknowns_;
      const int uses_before = variable_uses_;
      const Phrase argument = bracket();
      // With a history, y(x - y) is a delay; without, it is as likely a product.
      const bool is_delay = names_.has_history && variable_uses_ > uses_before;
      if (bare_unknowns_ > bare_before && !is_delay && !names_.unknown(argument.text)) {
        fail(token,
             fmt::format("{}({}) is ambiguous: it could be a product or a delay", text,
                         argument.text),
             fmt::format(
                 "Write {0}*({1}), or give each unknown inside its argument, as in y(1 - y({2})).",
                 text, argument.text, names_.variable));
      }
      text += "(" + argument.text + ")";
      location = argument.node;
    } else if (at_bracket()) {
      fail(peek(), "this bracket is ambiguous: it could hold an argument or a factor",
           fmt::format("Write {0}(...) or {0}*(...).", text));
    } else if (!bound_.empty()) {
      fail(token, fmt::format("inside an integral, {} needs its argument", text),
           fmt::format("Write {0}({1}) or {0}({2}).", text, bound_.back(), names_.variable));
    } else if (role_ == Role::condition) {
      fail(token, fmt::format("a condition needs the point at which {} is taken", text),
           fmt::format("Write {}(0), for example.", text));
    } else {
      ++bare_unknowns_;
    }
    return mention(token, {graph_.probe(unknown, order, location), text});
  }

  Phrase mention(const Token& token, Phrase phrase) {
    mentions_.push_back({phrase.node, token.offset});
    return phrase;
  }

  // D^alpha y = integral of y^(n)(t) (x - t)^(n - alpha - 1) / gamma(n - alpha), n = ceil(alpha).
  Phrase caputo(const Token& token) {
    constexpr std::string_view form = "Write caputo(y, 0.5), in an equation and outside integrals.";
    const Token& opening = peek();
    if (role_ != Role::equation || !bound_.empty() || !accept('('))
      fail(token, "misplaced caputo", form);
    const Phrase operand = sum();
    const Node probe = graph_[operand.node];
    const NodeId x = graph_.variable();
    if (probe.op != Op::probe || probe.a != x) fail(token, "caputo takes an unknown itself", form);
    if (!accept(','))
      fail(opening, "caputo needs an order; in a [bracketed] list, YAML cuts at every comma", form);
    const Token& order_token = peek();
    const Phrase order = sum();
    close(opening);
    if (peek().is('('))
      fail(peek(), "caputo cannot be taken at another point", "For a product, write *.");
    const double alpha = graph_.number(order.node).value_or(0);
    if (alpha <= 0) {
      fail(order_token, fmt::format("the order {} of caputo is not a positive number", order.text),
           "For a fractional integral, write integral((x - t)^(a - 1)*y(t), t, 0, x)/gamma(a).");
    }
    const std::string text = fmt::format("caputo({}, {})", operand.text, order.text);
    const double whole = std::ceil(alpha - 1e-12 * alpha);
    const int total = order_of(order_token, whole + probe.order);
    if (whole - alpha < 1e-12 * alpha) return {graph_.probe(probe.unknown, total, x), text};
    const NodeId t = graph_.variable(1);
    const NodeId kernel = graph_.apply(Op::power, graph_.apply(Op::subtract, x, t),
                                       graph_.constant(whole - alpha - 1));
    const NodeId integrand =
        graph_.apply(Op::multiply, kernel, graph_.probe(probe.unknown, total, t));
    const NodeId memory =
        mention(token, {graph_.integral(integrand, 1, graph_.constant(names_.left), x), ""}).node;
    return {graph_.apply(Op::divide, memory, graph_.constant(std::tgamma(whole - alpha))), text};
  }

  // The name after the first comma that belongs to the bracket just opened.
  [[nodiscard]] const Token& integration_variable() const {
    int depth = 0;
    std::size_t ahead = 0;
    for (; peek(ahead).kind != Kind::end && depth >= 0; ++ahead) {
      if (peek(ahead).is(',') && depth == 0) return peek(ahead + 1);
      depth += static_cast<int>(peek(ahead).is('(')) - static_cast<int>(peek(ahead).is(')'));
    }
    return tokens_.back();
  }

  Phrase integral(const Token& token) {
    constexpr std::string_view form =
        "Write integral(EXPR, t, LOW, HIGH). In a [bracketed] list, YAML cuts at every comma.";
    const Token& opening = peek();
    if (role_ == Role::number || role_ == Role::function)
      fail(token, "an integral belongs in an equation or a condition");
    if (!accept('(') || integration_variable().kind != Kind::name)
      fail(token, "integral needs four arguments", form);
    const Token& dummy = integration_variable();
    const bool taken =
        names_.declares(dummy.text) && (role_ == Role::equation || dummy.text != names_.variable);
    if (taken || std::ranges::count(bound_, dummy.text) != 0)
      fail(dummy, fmt::format("'{}' is already in use", dummy.text),
           "Integrate over another name, such as s.");
    bound_.push_back(dummy.text);
    const int level = static_cast<int>(bound_.size());
    if (level > most_nested_integrals)
      fail(token,
           fmt::format("integrals are nested deeper than the limit of {}", most_nested_integrals));
    const Phrase integrand = sum();
    bound_.pop_back();
    if (!accept(',')) unexpected();
    take();
    const auto limit = [&] {
      if (!accept(',')) fail(peek(), "integral needs four arguments", form);
      const Token& start = peek();
      Phrase phrase = sum();
      const auto is_leaf = [&](NodeId id) {
        return graph_[id].op == Op::probe || graph_[id].op == Op::integral;
      };
      if (std::ranges::any_of(graph_.steps(phrase.node), is_leaf))
        fail(start, "the limits of an integral cannot hold an unknown or an integral");
      return phrase;
    };
    const Phrase low = limit();
    const Phrase high = limit();
    close(opening);
    return mention(token, {graph_.integral(integrand.node, level, low.node, high.node),
                           fmt::format("integral({}, {}, {}, {})", integrand.text, dummy.text,
                                       low.text, high.text)});
  }

  const Text& text_;
  Role role_;
  const Vocabulary& names_;
  Graph& graph_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<std::string> bound_;  // the variables of the enclosing integrals
  std::vector<Mention> mentions_;
  bool open_ended_ = false;  // the last factor ended in an exponent or a root without brackets
  bool ended_in_power_ = false;
  int bare_unknowns_ = 0;
  int variable_uses_ = 0;
};

}  // namespace

Parsed parse_expression(const Text& text, Role role, const Vocabulary& names, Graph& graph) {
  return Parser(text, role, names, graph).expression();
}

std::vector<Parsed> parse_relations(const Text& text, Role role, const Vocabulary& names,
                                    Graph& graph) {
  return Parser(text, role, names, graph).relations();
}

}  // namespace emden
