#include "problems/files/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "problems/language/lowering.hpp"

namespace emden {
namespace {

void collect_tokens(const Yaml& value, std::vector<Token>& tokens) {
  if (value.is_scalar()) {
    const std::vector<Token> more = tokenize(text_of(value));
    tokens.insert(tokens.end(), more.begin(), more.end());
  } else if (!value.is_empty()) {
    for (const Yaml& child : value.is_map() ? value.entries() : value.items())
      collect_tokens(child, tokens);
  }
}

// x, unless the file takes x for something else, or never writes it and writes t.
std::string implied_variable(const Yaml& file, const std::set<std::string>& taken) {
  if (taken.contains("x")) return "t";
  std::vector<Token> tokens;
  for (const char* key : {"equation", "equations", "history", "guess", "weight", "exact"})
    if (const Yaml* value = file.find(key)) collect_tokens(*value, tokens);
  bool has_t = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool integrated =
        i > 0 && tokens[i - 1].is(',') && tokens[i].text == "t" && tokens[i + 1].is(',');
    if (tokens[i].text == "x" || integrated) return "x";
    has_t |= tokens[i].text == "t";
  }
  return has_t && !taken.contains("t") ? "t" : "x";
}

}  // namespace

Text text_of(const Yaml& scalar) {
  if (scalar.is_list())
    scalar.fail("this is a list, where an expression belongs",
                "Use round brackets, or put the text in double quotes.");
  if (scalar.single_quoted() && scalar.text().find('\'') != std::string::npos) {
    scalar.fail("inside single quotes YAML reads two primes as one, so the order is ambiguous",
                "Remove the quotes, or use double quotes.");
  }
  return {scalar.text(), [kept = std::make_shared<const Yaml>(scalar)](std::size_t offset) {
            return kept->position(offset);
          }};
}

std::string name_in(const Text& text) {
  const std::vector<Token> tokens = tokenize(text);
  if (tokens.size() != 2 || tokens[0].kind != Token::Kind::name) {
    throw InputError(text.locate(0), fmt::format("'{}' is not a name", text.content),
                     "A name is a letter, then letters, digits or _. Write lists as [u, v] and "
                     "maps as {a: 1, b: 0.5}.");
  }
  return tokens[0].text;
}

std::string key_name(const Yaml& entry) {
  return name_in({entry.key(), [&entry](std::size_t) { return entry.key_position(); }});
}

double read_number(const Text& text,
                   const std::vector<std::pair<std::string, double>>& parameters) {
  Vocabulary names;
  names.variable.clear();
  std::vector<double> values;
  for (const auto& [name, value] : parameters) {
    names.parameters[name] = static_cast<int>(values.size());
    values.push_back(value);
  }
  return constant_value(parse_expression(text, Role::number, names), values);
}

Vocabulary read_declarations(const Yaml& file, Statement& statement) {
  Vocabulary names;
  std::set<std::string> taken;
  const auto declare = [&](const std::string& name, const Yaml& where) {
    if (name == "pi" || name == "caputo" || name == "integral" || !taken.insert(name).second)
      where.fail(fmt::format("the name '{}' is already in use", name), "Choose another.");
    return name;
  };
  const Yaml* unknowns = file.find("unknowns");
  if (unknowns == nullptr || unknowns->is_empty()) {
    names.unknowns = {declare("y", file)};
  } else {
    if (unknowns->items().size() > max_unknowns)
      unknowns->fail(fmt::format("there are more unknowns than the limit of {}", max_unknowns));
    for (const Yaml& item : unknowns->items())
      names.unknowns.push_back(declare(name_in(text_of(item)), item));
    if (names.unknowns.empty()) unknowns->fail("there must be an unknown");
  }

  const Yaml* parameters = file.given("parameters");
  const std::span<const Yaml> definitions =
      parameters != nullptr ? parameters->entries() : std::span<const Yaml>();
  if (definitions.size() > max_parameters)
    parameters->fail(fmt::format("there are more parameters than the limit of {}", max_parameters));
  for (const Yaml& entry : definitions)
    names.parameters.emplace(declare(key_name(entry), entry),
                             static_cast<int>(names.parameters.size()));

  const Yaml* variable = file.find("variable");
  names.variable = variable != nullptr ? declare(name_in(text_of(*variable)), *variable)
                                       : implied_variable(file, taken);
  if (variable == nullptr && taken.contains(names.variable))
    file.fail("both x and t are in use", "Name the independent variable, as in 'variable: s'.");

  names.has_history = file.find("history") != nullptr;

  const auto number = [&](const Yaml& value) {
    return parse_expression(text_of(value), Role::number, names);
  };
  for (const Yaml& entry : definitions)
    statement.parameters.push_back({key_name(entry), number(entry)});
  const Yaml& domain = file.require("domain");
  if (!domain.is_list() || domain.items().size() != 2)
    domain.fail("the domain must be a list of its two ends",
                "Write 'domain: [0, 2.5]', with decimal points.");
  statement.left = number(domain.items()[0]);
  statement.right = number(domain.items()[1]);
  statement.variable = names.variable;
  statement.unknowns = names.unknowns;
  return names;
}

}  // namespace emden
