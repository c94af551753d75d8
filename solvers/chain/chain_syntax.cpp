#include "solvers/chain/chain_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace emden {
namespace {

class ChainParser {
 public:
  ChainParser(std::string_view text, const Position& where)
      : text_(text), rest_(text), where_(where) {}

  ChainSyntax parse() {
    ChainSyntax chain;
    do {
      LinkSyntax& link = chain.links.emplace_back();
      link.name = word(" \t\n+()[],;=", "a stage's name");
      if (accept('(')) link.settings = settings(')');
    } while (accept('+'));
    if (accept('[')) chain.settings = settings(']');
    skip(spaces);
    if (!rest_.empty()) expected("'+' or the end");
    return chain;
  }

 private:
  static constexpr std::string_view spaces = " \t\n";

  std::vector<Setting> settings(char closer) {
    std::vector<Setting> found;
    for (skip(" \t\n,;"); !accept(closer); skip(" \t\n,;")) {
      const std::string name = word(" \t\n+()[],;=", fmt::format("an option or '{}'", closer));
      if (!accept('=')) expected(fmt::format("'=' after '{}'", name));
      found.push_back({name, word(" \t\n()[],;=", "a value"), where_, where_});
    }
    return found;
  }

  void skip(std::string_view characters) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
  }

  bool accept(char symbol) {
    skip(spaces);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string word(std::string_view enders, std::string_view what) {
    skip(spaces);
    const std::string_view found = rest_.substr(0, rest_.find_first_of(enders));
    if (found.empty()) expected(what);
    rest_.remove_prefix(found.size());
    return std::string(found);
  }

  [[noreturn]] void expected(std::string_view what) const {
    const std::string place = rest_.empty() ? "its end" : fmt::format("'{}'", rest_);
    throw InputError(where_, fmt::format("the solver '{}' needs {} at {}", text_, what, place),
                     "Write it as pso+slsqp or de(population=30 f=0.7)+lm, with spaces between "
                     "options and a point in decimals.");
  }

  std::string_view text_;
  std::string_view rest_;
  const Position& where_;
};

}  // namespace

ChainSyntax parse_chain_syntax(std::string_view text, const Position& where) {
  if (text.size() > most_chain_bytes) {
    throw InputError(where,
                     fmt::format("a solver's name is limited to {} bytes", most_chain_bytes));
  }
  ChainSyntax chain = ChainParser(text, where).parse();
  if (chain.links.size() > most_stages) {
    throw InputError(where, fmt::format("a chain is limited to {} stages", most_stages));
  }
  return chain;
}

}  // namespace emden
