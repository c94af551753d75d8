#include "problems/files/problem_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>

#include "problems/files/declarations.hpp"
#include "problems/files/network_keys.hpp"
#include "problems/files/open_keys.hpp"
#include "problems/files/table_file.hpp"
#include "problems/system/whole_problem.hpp"

namespace emden {
namespace {

constexpr std::size_t max_relations = max_unknowns * max_order;

// Reads the keys that hold expressions, once the names are declared.
class KeyReader {
 public:
  KeyReader(const Yaml& file, const Vocabulary& names) : file_(file), names_(names) {}

  void read_relations(Statement& statement) const {
    statement.guess = functions("guess");
    statement.history = functions("history");
    const Yaml& listed = equations_in_file();
    statement.equations = relations(&listed, Role::equation);
    if (statement.equations.size() != names_.unknowns.size()) {
      listed.fail(fmt::format("there are {} equations for {} unknowns", statement.equations.size(),
                              names_.unknowns.size()),
                  "Give one equation for each unknown. One that is never differentiated must be "
                  "listed, with the others, under 'unknowns'.");
    }
    statement.conditions = relations(file_.given("conditions"), Role::condition);
    statement.weight = function(file_.given("weight"));
    const std::string extrapolate = boost::to_lower_copy(file_.text_or("extrapolate", "false"));
    if (extrapolate != "true" && extrapolate != "false")
      file_.require("extrapolate").fail("'extrapolate' must be true or false");
    statement.may_extrapolate = extrapolate == "true";
  }

  [[nodiscard]] KnownStatement read_known(const std::vector<bool>& is_open) const {
    KnownStatement known{functions("exact"), {}};
    for (const auto& exact : known.exact)
      if (const Symbol* open = exact ? find_open(*exact, is_open) : nullptr)
        throw InputError(exact->locate(open->offset), "'exact' cannot hold a free constant",
                         "Write its true value.");
    for (const Yaml* table : by_unknown("reference")) {
      if (table != nullptr && names_.evolves())
        table->fail(
            "an evolution equation takes no 'reference'",
            "Its errors are measured against 'exact', or against the classical solver's answer.");
      auto& pairs = known.reference.emplace_back();
      for (const Yaml& row : table != nullptr ? table->items() : std::span<const Yaml>()) {
        if (row.items().size() != 2)
          row.fail("a reference point is a pair [x, value]", "Use decimal points.");
        pairs.push_back({parse_expression(text_of(row.items()[0]), Role::number, names_),
                         parse_expression(text_of(row.items()[1]), Role::number, names_)});
      }
    }
    return known;
  }

 private:
  [[nodiscard]] const Yaml& equations_in_file() const {
    const Yaml* several = file_.given("equations");
    if (several != nullptr && file_.given("equation") != nullptr)
      several->fail("give 'equation' or 'equations', not both");
    return several != nullptr ? *several : file_.require("equation");
  }

  [[nodiscard]] std::optional<Expression> function(const Yaml* value) const {
    if (value == nullptr) return std::nullopt;
    return parse_expression(text_of(*value), Role::function, names_);
  }

  // A map from unknown to value; with one unknown, the value may stand alone.
  [[nodiscard]] std::vector<const Yaml*> by_unknown(std::string_view key) const {
    std::vector<const Yaml*> values(names_.unknowns.size());
    const Yaml* value = file_.given(key);
    if (value == nullptr) return values;
    if (!value->is_map()) {
      if (values.size() > 1) {
        value->fail(fmt::format("in a system, '{}' must name each unknown", key),
                    fmt::format("Write a map, as in {{{}: ..., {}: ...}}.", names_.unknowns[0],
                                names_.unknowns[1]));
      }
      return {value};
    }
    for (const Yaml& entry : value->entries()) {
      const auto unknown = names_.unknown(names_.declared(key_name(entry)));
      if (!unknown || values[*unknown] != nullptr) {
        throw InputError(entry.key_position(),
                         fmt::format("'{}' is not an unknown, or is given twice", entry.key()),
                         suggest(entry.key(), names_.unknowns));
      }
      values[*unknown] = &entry;
    }
    return values;
  }

  [[nodiscard]] std::vector<std::optional<Expression>> functions(std::string_view key) const {
    std::vector<std::optional<Expression>> found;
    for (const Yaml* value : by_unknown(key)) found.push_back(function(value));
    return found;
  }

  [[nodiscard]] std::vector<Expression> relations(const Yaml* list, Role role) const {
    std::vector<Expression> found;
    for (const Yaml& item : list != nullptr ? list->items() : std::span<const Yaml>()) {
      if (item.is_map())
        item.fail("a relation is written with '=', not ':'",
                  "Write a list of lines such as '- y(0) = 1'.");
      for (Expression& relation : parse_relations(text_of(item), role, names_))
        found.push_back(std::move(relation));
      if (found.size() > max_relations)
        item.fail(fmt::format("there are more relations than the limit of {}", max_relations));
    }
    return found;
  }

  const Yaml& file_;
  const Vocabulary& names_;
};

}  // namespace

ProblemFile::ProblemFile(std::string_view text, const std::string& file_name, Reading reading) {
  const Yaml file = Yaml::parse(text, file_name);
  file.allow_keys({"name",        "title",      "source", "variable", "unknowns",   "parameters",
                   "definitions", "tables",     "domain", "equation", "equations",  "conditions",
                   "history",     "guess",      "weight", "network",  "exact",      "reference",
                   "extrapolate", "best_known", "free",   "outputs",  "eigenvalue", "data"});
  heading_.name = file.text_or("name", std::filesystem::path(file_name).stem().string());
  heading_.file_name = file_name;
  heading_.title = file.text_or("title", "");
  heading_.source = file.text_or("source", "");

  auto statement = std::make_shared<Statement>();
  const std::filesystem::path directory = std::filesystem::path(file_name).parent_path();
  names_ = read_declarations(file, directory, reading, *statement);
  require_compatible_keys(file, *statement);
  std::vector<std::pair<const Yaml*, std::string>> lists;
  for (std::size_t k = 0; k < statement->definitions.tables.size(); ++k)
    if (const Yaml& entry = file.require("tables").entries()[k]; entry.is_scalar())
      lists.emplace_back(&entry, as_list(statement->definitions.tables[k]));
  if (const Yaml* entry = file.given("data")) {
    statement->data = data_.emplace(*entry, names_, directory).observations();
    if (entry->is_scalar()) lists.emplace_back(entry, data_->as_list(names_));
  }
  heading_.text = with_lists_inside(file, std::move(lists));
  const KeyReader reader(file, names_);
  reader.read_relations(*statement);
  statement->outputs = read_outputs(file, names_);
  known_ = reader.read_known(open_parameters(statement->parameters, statement->free));
  heading_.network =
      read_network(file, names_.unknowns.size() + statement->free.size(), names_.evolves());
  if (!heading_.network.units.empty())
    divisors_at_ = file.require("network").require("divisors").position();
  heading_.best_known = read_best_known(file, heading_.network, names_.unknowns.size(),
                                        statement->free.size(), names_.evolves());
  statement_ = std::move(statement);
  heading_.variable = names_.variable;
  heading_.unknowns = names_.unknowns;
}

int ProblemFile::parameter_number(const std::string& typed) const {
  const auto locate = [&](std::size_t) { return Position{typed, 0, 0, ""}; };
  const auto found = names_.parameters.find(names_.declared(name_in({typed, locate})));
  if (found != names_.parameters.end() && found->second != statement_->eigenvalue)
    return found->second;
  if (found != names_.parameters.end())
    throw InputError(fmt::format("{} is the eigenvalue, and cannot be set", typed));
  std::vector<std::string> known;
  for (const Parameter& parameter : statement_->parameters) known.push_back(parameter.name);
  throw InputError(fmt::format("the problem {} has no parameter '{}'", heading_.name, typed),
                   known.empty() ? "It has no parameters." : suggest(typed, known));
}

std::shared_ptr<const Statement> ProblemFile::replaced(const ParameterValues& values) const {
  if (values.empty()) return statement_;
  auto statement = std::make_shared<Statement>(*statement_);
  Vocabulary names = names_;
  names.has_infinity = false;
  for (const auto& [typed, value] : values) {
    const auto locate = [place = fmt::format("{}={}", typed, value)](std::size_t) {
      return Position{place, 0, 0, ""};
    };
    statement->parameters[parameter_number(typed)].definition =
        parse_expression({value, locate}, Role::number, names);
  }
  return statement;
}

Problem ProblemFile::problem(const ParameterValues& values) const {
  Problem problem = heading_;
  problem.replaced = values;
  const std::shared_ptr<const Statement> statement = replaced(values);
  const std::vector<Constant> parameters = parameter_values(statement->parameters);
  const Axis axis = written_axis(statement->axes[0], parameters);
  problem.left = axis.left;
  problem.right = axis.right;
  const std::vector<bool> is_open = open_parameters(
      statement->parameters,
      statement->eigenvalue ? std::vector{*statement->eigenvalue} : statement->free);
  const auto if_free = [&](const Expression& end) {
    return find_open(end, is_open) != nullptr ? end.understood : "";
  };
  problem.free_ends = {if_free(statement->axes[0].left), if_free(statement->axes[0].right)};
  if (data_) data_->require_inside(problem.widest_axis());

  problem.system = std::make_shared<const System>(whole_system(statement, parameters));
  const System& system = *problem.system;
  const bool changed = !values.empty() && parameters != parameter_values(statement_->parameters);
  problem.known_solution = std::make_shared<const KnownSolution>(known_, system, changed);
  require_divisors(divisors_at_, problem.network.units, system);
  if (changed) {
    problem.best_known.reset();
    problem.network.units = {};
  }

  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (!is_open[i])
      problem.parameters.emplace_back(statement->parameters[i].name, parameters[i].value);
  for (const int i : statement->free)
    problem.free.emplace_back(statement->parameters[i].name, parameters[i].value);
  if (statement->eigenvalue)
    problem.eigenvalue = statement->parameters[*statement->eigenvalue].name;
  for (const Parameter& output : statement->outputs)
    problem.outputs.emplace_back(output.name, output.definition.understood);
  if (system.evolves()) problem.time = system.time();
  for (const Relation& equation : system.equations) problem.equations.push_back(equation.text);
  for (const Relation& condition : system.conditions) problem.conditions.push_back(condition.text);
  return problem;
}

Problem ProblemFile::problem(ParameterValues values, const Assignments& numbers) const {
  for (const auto& number : numbers) {
    std::erase_if(values,
                  [&](const auto& given) { return parameter_number(given.first) == number.first; });
    values[statement_->parameters[number.first].name] = fmt::to_string(number.second);
  }
  return problem(values);
}

Problem parse_stored_problem(std::string_view text, const std::string& name,
                             const ParameterValues& values) {
  return ProblemFile(text, name, Reading::argument).problem(values);
}

Problem parse_problem(std::string_view text, const std::string& file_name,
                      const ParameterValues& values) {
  return ProblemFile(text, file_name).problem(values);
}

}  // namespace emden
