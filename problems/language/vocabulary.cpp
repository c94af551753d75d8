#include "problems/language/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numbers>

#include "core/error.hpp"

namespace emden {
namespace {

struct Function {
  Op op;
  bool reciprocal = false;
  double factor = 1;
};

const std::map<std::string, Function>& functions() {
  static const std::map<std::string, Function> table{
      {"abs", {Op::abs}},         {"acos", {Op::acos}},
      {"asin", {Op::asin}},       {"asinh", {Op::asinh}},
      {"atan", {Op::atan}},       {"cos", {Op::cos}},
      {"cosh", {Op::cosh}},       {"cot", {Op::tan, true}},
      {"coth", {Op::tanh, true}}, {"csc", {Op::sin, true}},
      {"erf", {Op::erf}},         {"erfc", {Op::erfc}},
      {"exp", {Op::exp}},         {"gamma", {Op::gamma}},
      {"log", {Op::log}},         {"log10", {Op::log, false, std::numbers::log10e}},
      {"sec", {Op::cos, true}},   {"sech", {Op::cosh, true}},
      {"sign", {Op::sign}},       {"sin", {Op::sin}},
      {"sinh", {Op::sinh}},       {"sqrt", {Op::sqrt}},
      {"tan", {Op::tan}},         {"tanh", {Op::tanh}}};
  return table;
}

}  // namespace

std::string function_name(const std::string& typed) {
  std::string name = typed;
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  if (name == "ln") return "log";
  if (name.starts_with("arc")) name.erase(1, 2);
  return functions().contains(name) ? name : "";
}

int function_number(const std::string& name) {
  return static_cast<int>(std::distance(functions().begin(), functions().find(name)));
}

NodeId call_function(Graph& graph, int number, NodeId argument) {
  const Function& function = std::next(functions().begin(), number)->second;
  return graph.apply(function.reciprocal ? Op::divide : Op::multiply,
                     graph.constant(function.factor), graph.apply(function.op, argument));
}

bool Vocabulary::declares(const std::string& name) const {
  return name == variable || parameters.contains(name) || unknown(name);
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

std::string Vocabulary::remedy(const std::string& name, bool has_primes) const {
  for (std::size_t cut = 1; cut < std::min<std::size_t>(name.size(), 32); ++cut) {
    const std::string head = name.substr(0, cut);
    const std::string tail = name.substr(cut);
    if (head == "d" && unknown(tail))
      return fmt::format("Write derivatives with primes: {}'.", tail);
    if (declares(head) && (declares(tail) || !function_name(tail).empty()))
      return fmt::format("For a product, write {}*{}.", head, tail);
    if (declares(head) && std::ranges::all_of(tail, [](char c) { return c >= '0' && c <= '9'; }))
      return fmt::format("For a power, write {}^{}.", head, tail);
  }
  if (name == "d" || name == "d2y" || name == "diff") return "Write derivatives with primes: y''.";
  if (name == "D" || name.starts_with("D_"))
    return "Write a fractional derivative as caputo(y, 0.5), and others with primes.";
  if (name == "inf" || name == "infinity") return "Domains are finite: choose a large end.";
  if (has_primes) return fmt::format("If it is an unknown, list it: 'unknowns: [{}]'.", name);
  std::vector<std::string> names = unknowns;
  if (!variable.empty()) names.push_back(variable);
  for (const auto& [parameter, number] : parameters) names.push_back(parameter);
  if (name.size() > 2) {
    names.insert(names.end(), {"caputo", "integral"});
    for (const auto& [function, meaning] : functions()) names.push_back(function);
  }
  return fmt::format("{} A constant of your own goes under 'parameters'.", suggest(name, names));
}

}  // namespace emden
