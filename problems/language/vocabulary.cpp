#include "problems/language/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include "core/error.hpp"
#include "problems/language/functions.hpp"

namespace emden {

void Contents::include(const Contents& part) {
  has_variable |= part.has_variable;
  has_time |= part.has_time;
  has_unknown |= part.has_unknown;
  has_bare_unknown |= part.has_bare_unknown;
  has_integral |= part.has_integral;
  has_operator |= part.has_operator;
}

bool means_infinity(const std::string& name) {
  return boost::iequals(name, "inf") || boost::iequals(name, "infinity") || name == "infty" ||
         name == "oo";
}

bool Vocabulary::declares(const std::string& name) const {
  return name == variable || (evolves() && name == time) || parameters.contains(name) ||
         definitions.contains(name) || tables.contains(name) || outputs.contains(name) ||
         unknown(name);
}

std::string Vocabulary::declared(const std::string& name) const {
  if (declares(name)) return name;
  for (const auto& [full, brief] : {std::pair{"epsilon", "eps"}, std::pair{"lambda", "lam"}}) {
    if (name == full && declares(brief)) return brief;
    if (name == brief && declares(full)) return full;
  }
  return name;
}

std::optional<int> Vocabulary::unknown(const std::string& name) const {
  const auto found = std::ranges::find(unknowns, name);
  if (found == unknowns.end()) return std::nullopt;
  return static_cast<int>(found - unknowns.begin());
}

std::optional<Vocabulary::Subscripted> Vocabulary::subscripted(const std::string& name) const {
  const std::size_t cut = name.rfind('_');
  if (!evolves() || cut == std::string::npos || cut + 1 == name.size() || declares(name))
    return std::nullopt;
  Subscripted found{declared(name.substr(0, cut))};
  for (std::string_view rest = std::string_view(name).substr(cut + 1); !rest.empty();) {
    // The longer name first, as with theta and t.
    const bool is_time =
        rest.starts_with(time) && (time.size() > variable.size() || !rest.starts_with(variable));
    if (!is_time && !rest.starts_with(variable)) return std::nullopt;
    ++(is_time ? found.time_order : found.order);
    rest.remove_prefix((is_time ? time : variable).size());
  }
  return found;
}

std::string Vocabulary::marks(int order, int time_order) const {
  std::string text = evolves() && order + time_order > 0 ? "_" : "";
  for (int k = 0; k < order + time_order; ++k)
    text += !evolves() ? "'" : k < order ? variable : time;
  return text;
}

std::string Vocabulary::remedy(const std::string& name, bool has_primes, bool is_called) const {
  if (std::string hint = foreign_function_hint(name); is_called && !hint.empty()) return hint;
  for (std::size_t cut = 1; cut < std::min<std::size_t>(name.size(), 32); ++cut) {
    const std::string head = name.substr(0, cut);
    const std::string tail = name.substr(cut);
    if (unknown(head) && subscripted(fmt::format("{}_{}", head, tail)))
      return fmt::format("For a derivative, write {0}_{1}, and for a product {0}*{1}.", head, tail);
    if (unknown(head) && tail.starts_with('_'))
      return evolves()
                 ? fmt::format("The variables are {} and {}. emden takes no third one.", variable,
                               time)
                 : "For an equation in two variables, write 'domain: {x: [0, 1], t: [0, 1]}'.";
    if (head == "d" && (unknown(tail) || tail == variable))
      return fmt::format("Write a derivative as {0}' or d{0}/d{1}.",
                         unknown(tail) || unknowns.empty() ? tail : unknowns[0], variable);
    if (declares(head) && (declares(tail) || find_function(tail)))
      return fmt::format("For a product, write {}*{}.", head, tail);
    if (declares(head) && std::ranges::all_of(tail, [](char c) { return c >= '0' && c <= '9'; }))
      return fmt::format("For a power, write {}^{}.", head, tail);
  }
  if (name == "D" || name.starts_with("D_"))
    return "Write a fractional derivative as caputo(y, 0.5), and others with primes.";
  if (means_infinity(name))
    return evolves()
               ? "An evolution equation needs a finite domain."
               : "It stands for an end of 'domain: [0, inf]', in a condition, an output or an "
                 "integral's limit.";
  if (name == "and" || name == "or") return "Write if(0 < x < 1, a, b), or one if inside another.";
  if (has_primes) return fmt::format("If it is an unknown, list it: 'unknowns: [{}]'.", name);
  std::vector<std::string> names = unknowns;
  if (!variable.empty()) names.push_back(variable);
  if (evolves()) names.push_back(time);
  for (const auto& [parameter, number] : parameters) names.push_back(parameter);
  for (const auto& [definition, meaning] : definitions) names.push_back(definition);
  for (const auto& [table, number] : tables) names.push_back(table);
  if (is_called && name.size() > 2) {
    names.insert(names.end(), {"at", "caputo", "delta", "integral"});
    for (const Function& function : functions())
      if (!function.usage.empty()) names.push_back(function.name);
  }
  return fmt::format("{} {}", suggest(name, names),
                     is_called
                         ? "A function of your own goes under 'definitions' or 'tables'."
                         : "A constant goes under 'parameters', and an unknown under 'unknowns'.");
}

}  // namespace emden
