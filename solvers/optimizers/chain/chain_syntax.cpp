#include "solvers/optimizers/chain/chain_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace emden {
namespace {

// chain = link {"+" link}
// link  = name ["(" settings ")"]
class LinkParser {
 public:
  explicit LinkParser(const LocatedText& chain) : chain_(chain), rest_(chain.text) {}

  std::vector<Label> parse() {
    std::vector<Label> links;
    do {
      skip_spaces();
      const std::string name(take_until(" \t\n+()[],;="));
      if (name.empty()) expected("a stage's name");
      links.emplace_back(LocatedText(name, chain_.where),
                         accept('(') ? settings() : std::vector<Setting>());
    } while (accept('+'));
    if (!rest_.empty()) expected("'+' or the end");
    return links;
  }

 private:
  std::vector<Setting> settings() {
    auto found = parse_settings({std::string(rest_.substr(0, rest_.find(')'))), chain_.where});
    if (!found) expected("options of the form NAME=VALUE");
    take_until(")");
    if (!accept(')')) expected("an option or ')'");
    return *std::move(found);
  }

  std::string_view take_until(std::string_view enders) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(enders));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
  }

  bool accept(char symbol) {
    skip_spaces();
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    const std::string place = rest_.empty() ? "its end" : fmt::format("'{}'", rest_);
    throw InputError(chain_.where(),
                     fmt::format("the solver '{}' needs {} at {}", chain_.text, what, place),
                     "Write it as pso+slsqp or de(population=30 f=0.7)+lm, with spaces between "
                     "options and a point in decimals.");
  }

  const LocatedText& chain_;
  std::string_view rest_;
};

}  // namespace

std::vector<Label> parse_links(const LocatedText& chain) {
  if (chain.text.size() > max_chain_bytes)
    throw InputError(chain.where(),
                     fmt::format("a solver's name is limited to {} bytes", max_chain_bytes));
  std::vector<Label> links = LinkParser(chain).parse();
  if (links.size() > max_stages)
    throw InputError(chain.where(), fmt::format("a chain is limited to {} stages", max_stages));
  return links;
}

}  // namespace emden
