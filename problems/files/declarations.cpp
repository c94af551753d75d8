#include "problems/files/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include "problems/files/implied_names.hpp"
#include "problems/files/table_file.hpp"
#include "problems/language/lowering.hpp"

namespace emden {
namespace {

constexpr std::size_t max_definition_depth = 200;

std::span<const Yaml> entries_of(const Yaml& file, const char* key, std::size_t limit) {
  const Yaml* map = file.given(key);
  if (map == nullptr) return {};
  if (std::string_view(key) == "free" && !map->is_map())
    map->fail("each free constant needs a rough first value", "Write 'free: {R: 5}'.");
  if (map->entries().size() > limit)
    map->fail(fmt::format("'{}' has more entries than the limit of {}", key, limit));
  return map->entries();
}

// Parses definitions that may stand in any order, each after those that it uses.
void read_definitions(std::span<const Yaml> entries, Vocabulary& names,
                      std::vector<Expression>& expressions) {
  expressions.resize(entries.size());
  std::vector<std::size_t> depths(entries.size());
  std::vector<int> begun;
  const auto read = [&](const auto& self, int index) -> std::size_t {
    const Yaml& entry = entries[index];
    if (depths[index] > 0) return depths[index];
    if (std::ranges::count(begun, index) > 0)
      entry.fail(fmt::format("'{}' is defined in a circle", entry.key()),
                 "A quantity that depends on itself is an unknown, with an equation of its own.");
    begun.push_back(index);
    std::size_t depth = 1;
    for (const Token& token : tokenize(text_of(entry))) {
      for (const std::string& name :
           {names.declared(token.text), token.text.starts_with('d') && !names.declares(token.text)
                                            ? token.text.substr(1)
                                            : ""}) {
        const auto subscripted = names.subscripted(name);
        const auto used = names.definitions.find(subscripted ? subscripted->head : name);
        if (used != names.definitions.end())
          depth = std::max(
              depth, 1 + (begun.size() > max_definition_depth ? depth + max_definition_depth
                                                              : self(self, used->second.index)));
      }
    }
    if (depth > max_definition_depth)
      entry.fail(
          fmt::format("definitions are nested deeper than the limit of {}", max_definition_depth));
    begun.pop_back();
    expressions[index] = parse_expression(text_of(entry), Role::equation, names);
    names.definitions.at(key_name(entry)).contents = expressions[index].contents;
    return depths[index] = depth;
  };
  for (int index = 0; index < std::ssize(entries); ++index) read(read, index);
}

WrittenAxis read_axis(const Yaml& ends, const std::string& variable, const Vocabulary& names) {
  if (!ends.is_list() || ends.items().size() != 2)
    ends.fail("the domain must be a list of its two ends",
              "Write 'domain: [0, 2.5]', with decimal points.");
  const auto read_end = [&](const Yaml& end) {
    Text text = text_of(end);
    // YAML's own spelling is .inf.
    const std::string spelled = boost::ireplace_first_copy(end.text(), ".inf", " inf");
    text.content = spelled;
    const std::vector<Token> tokens = tokenize(text);
    if (tokens.size() > 3 || tokens.size() < 2 || !means_infinity(tokens.end()[-2].text))
      return parse_expression(text, Role::number, names);
    Vocabulary with_infinity = names;
    with_infinity.has_infinity = !names.evolves();
    return parse_expression(text, Role::number, with_infinity);
  };
  return {variable, read_end(ends.items()[0]), read_end(ends.items()[1])};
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
  std::vector<Constant> values;
  for (const auto& [name, value] : parameters) {
    names.parameters[name] = static_cast<int>(values.size());
    values.push_back({value});
  }
  return constant_value(parse_expression(text, Role::number, names), values).value;
}

Vocabulary read_declarations(const Yaml& file, const std::filesystem::path& directory,
                             Reading reading, Statement& statement) {
  Vocabulary names;
  names.reading = reading;
  std::set<std::string> taken;
  const auto declare = [&](const std::string& name, const Yaml& where) {
    if (name == "pi" || name == "caputo" || name == "integral" || !taken.insert(name).second)
      where.fail(fmt::format("the name '{}' is already in use", name), "Choose another.");
    return name;
  };
  const Yaml* unknowns = file.given("unknowns");
  for (const Yaml& item : unknowns != nullptr ? unknowns->items() : std::span<const Yaml>())
    names.unknowns.push_back(declare(name_in(text_of(item)), item));
  if (unknowns != nullptr && names.unknowns.empty()) unknowns->fail("there must be an unknown");

  const std::span<const Yaml> parameters = entries_of(file, "parameters", max_parameters);
  const std::span<const Yaml> free = entries_of(file, "free", max_free_constants);
  const Yaml* eigenvalue = file.given("eigenvalue");
  const std::span<const Yaml> definitions = entries_of(file, "definitions", max_definitions);
  const std::span<const Yaml> tables = entries_of(file, "tables", max_definitions);
  const auto add_parameter = [&](const std::string& name, const Yaml& where) {
    const auto number = static_cast<int>(names.parameters.size());
    names.parameters.emplace(declare(name, where), number);
    return number;
  };
  for (const Yaml& entry : parameters) add_parameter(key_name(entry), entry);
  for (const Yaml& entry : free) statement.free.push_back(add_parameter(key_name(entry), entry));
  if (eigenvalue != nullptr)
    statement.eigenvalue = add_parameter(name_in(text_of(*eigenvalue)), *eigenvalue);
  for (const Yaml& entry : definitions)
    names.definitions.emplace(
        declare(key_name(entry), entry),
        Vocabulary::Definition{static_cast<int>(names.definitions.size()), {}});
  for (const Yaml& entry : tables)
    names.tables.emplace(declare(key_name(entry), entry), static_cast<int>(names.tables.size()));
  const Yaml* variable = file.find("variable");
  names.variable = variable != nullptr ? declare(name_in(text_of(*variable)), *variable) : "";
  const Yaml& domain = file.require("domain");
  const std::span<const Yaml> axes = domain.is_map() ? domain.entries() : std::span(&domain, 1);
  if (domain.is_map()) {
    if (axes.empty() || axes.size() > 2)
      (axes.empty() ? domain : axes[2])
          .fail("a domain has one variable, or two: one of space, and then time",
                "Write 'domain: {x: [0, 1], t: [0, 2]}'.");
    if (variable != nullptr)
      variable->fail("'domain' names the variables already", "Remove this key.");
    variable = &domain;
    names.variable = declare(key_name(axes[0]), axes[0]);
    if (axes.size() == 2) names.time = declare(key_name(axes[1]), axes[1]);
    if (names.evolves() && names.variable == "t")
      domain.fail("the second variable is time, so t cannot be the first", "Exchange the two.");
  }

  if (unknowns == nullptr)
    for (const std::string& name : implied_unknowns(file, names))
      names.unknowns.push_back(declare(name, file));
  if (names.unknowns.size() > max_unknowns)
    (unknowns != nullptr ? *unknowns : file)
        .fail(fmt::format("there are more unknowns than the limit of {}", max_unknowns));
  if (variable == nullptr) names.variable = implied_variable(file, names);
  if (variable == nullptr && taken.contains(names.variable))
    file.fail(fmt::format("the name of the variable, {}, is in use", names.variable),
              "Name the independent variable, as in 'variable: s'.");
  names.has_history = file.find("history") != nullptr;

  const auto number = [&](const Yaml& value) {
    return parse_expression(text_of(value), Role::number, names);
  };
  for (const std::span<const Yaml> entries : {parameters, free})
    for (const Yaml& entry : entries)
      statement.parameters.push_back({key_name(entry), number(entry)});
  if (eigenvalue != nullptr)
    statement.parameters.push_back(
        {name_in(text_of(*eigenvalue)),
         parse_expression({"0", text_of(*eigenvalue).locate}, Role::number, names)});
  for (const Yaml& axis : axes)
    statement.axes.push_back(
        read_axis(axis, statement.axes.empty() ? names.variable : names.time, names));
  names.has_infinity = statement.is_unbounded();
  for (const Yaml& entry : tables)
    statement.definitions.tables.push_back(read_table(entry, names.variable, directory));
  read_definitions(definitions, names, statement.definitions.expressions);
  statement.unknowns = names.unknowns;
  return names;
}

}  // namespace emden
