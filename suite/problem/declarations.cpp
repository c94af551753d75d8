#include "suite/problem/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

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

struct Definition {
  std::string name;
  Text text;
  std::vector<std::string> uses;
};

void replace_values(const ParameterValues& values, const Vocabulary& names,
                    const std::string& problem, std::vector<Definition>& definitions) {
  std::vector<std::string> known;
  known.reserve(definitions.size());
  for (const Definition& definition : definitions) known.push_back(definition.name);
  for (const auto& [typed, value] : values) {
    const auto locate = [&name = typed, &text = value](std::size_t) {
      return Position{fmt::format("{}={}", name, text), 0, 0, ""};
    };
    const auto found = std::ranges::find(known, names.declared(name_in({typed, locate})));
    if (found == known.end()) {
      throw InputError(fmt::format("the problem {} has no parameter '{}'", problem, typed),
                       known.empty() ? "It has no parameters." : suggest(typed, known));
    }
    definitions[found - known.begin()].text = {value, locate};
  }
}

// In any order, since programs that write YAML sort the keys.
void evaluate(std::vector<Definition> pending, Vocabulary& names) {
  std::set<std::string> open;
  for (Definition& definition : pending) {
    open.insert(definition.name);
    for (const Token& token : tokenize(definition.text))
      if (token.kind == Token::Kind::name) definition.uses.push_back(names.declared(token.text));
  }
  while (!pending.empty()) {
    const auto ready = std::ranges::find_if(pending, [&](Definition& definition) {
      while (!definition.uses.empty() && !open.contains(definition.uses.back()))
        definition.uses.pop_back();
      return definition.uses.empty();
    });
    if (ready == pending.end()) {
      throw InputError(pending[0].text.locate(0),
                       fmt::format("the parameter '{}' is defined in a circle", pending[0].name),
                       "Give one of the parameters a number.");
    }
    names.parameters[ready->name] = read_number(ready->text, names);
    open.erase(ready->name);
    pending.erase(ready);
  }
}

void read_domain(const Yaml& domain, const Vocabulary& names, Problem& problem) {
  if (!domain.is_list() || domain.items().size() != 2)
    domain.fail("the domain must be a list of its two ends",
                "Write 'domain: [0, 2.5]', with decimal points.");
  problem.left = read_number(text_of(domain.items()[0]), names);
  problem.right = read_number(text_of(domain.items()[1]), names);
  const double length = problem.right - problem.left;
  if (length <= 0) domain.fail("the domain's left end must be below its right end");
  if (length > 1e100 || length < 1e-100 || length < 1e-9 * std::abs(problem.left))
    domain.fail("this domain is too long or too short for double precision",
                "Shift or rescale the variable.");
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
  return {scalar.text(), [&scalar](std::size_t offset) { return scalar.position(offset); }};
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

double read_number(const Text& text, const Vocabulary& names) {
  Graph graph;
  const NodeId root = parse_expression(text, Role::number, names, graph).root;
  return graph[root].value;
}

Vocabulary read_declarations(const Yaml& file, const ParameterValues& values, Problem& problem) {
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
    if (unknowns->items().size() > most_unknowns)
      unknowns->fail(fmt::format("there are more unknowns than the limit of {}", most_unknowns));
    for (const Yaml& item : unknowns->items())
      names.unknowns.push_back(declare(name_in(text_of(item)), item));
    if (names.unknowns.empty()) unknowns->fail("there must be an unknown");
  }

  std::vector<Definition> definitions;
  if (const Yaml* parameters = file.find("parameters");
      parameters != nullptr && !parameters->is_empty()) {
    if (parameters->entries().size() > most_parameters)
      parameters->fail(
          fmt::format("there are more parameters than the limit of {}", most_parameters));
    for (const Yaml& entry : parameters->entries()) {
      const std::string name = declare(key_name(entry), entry);
      definitions.push_back({name, text_of(entry), {}});
      names.parameters[name] = 0;
    }
  }
  const Yaml* variable = file.find("variable");
  names.variable = variable != nullptr ? declare(name_in(text_of(*variable)), *variable)
                                       : implied_variable(file, taken);
  if (variable == nullptr && taken.contains(names.variable))
    file.fail("both x and t are in use", "Name the independent variable, as in 'variable: s'.");

  replace_values(values, names, problem.name, definitions);
  evaluate(definitions, names);
  for (const Definition& definition : definitions)
    problem.parameters.emplace_back(definition.name, names.parameters.at(definition.name));
  problem.variable = names.variable;
  problem.unknowns = names.unknowns;
  read_domain(file.require("domain"), names, problem);
  names.left = problem.left;
  names.has_history = file.find("history") != nullptr;
  return names;
}

}  // namespace emden
