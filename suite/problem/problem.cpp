#include "suite/problem/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "suite/expr/tape.hpp"
#include "suite/problem/declarations.hpp"
#include "suite/problem/known_answer.hpp"
#include "suite/system/survey.hpp"

namespace emden {
namespace {

constexpr std::size_t most_conditions = most_unknowns * most_order;

// A relation, and the scalar in which it stood.
struct Written {
  Parsed parsed;
  const Yaml* scalar;

  [[nodiscard]] Locator locator() const {
    return [this](NodeId id) {
      const auto found = std::ranges::find(parsed.mentions, id, &Mention::node);
      return scalar->position(found == parsed.mentions.end() ? 0 : found->offset);
    };
  }
};

class Reader {
 public:
  Reader(const Yaml& file, const ParameterValues& values, Problem& problem)
      : file_(file),
        problem_(problem),
        names_(read_declarations(file, values, problem)),
        replaced_(!values.empty()) {}

  std::shared_ptr<const System> read_system() {
    system_.variable = names_.variable;
    system_.unknowns = names_.unknowns;
    system_.left = problem_.left;
    system_.right = problem_.right;
    system_.structure.orders.assign(names_.unknowns.size(), -1);
    system_.guess = functions("guess", system_.graph);
    for (const NodeId history : functions("history", system_.graph))
      system_.history.emplace_back(history == no_node ? 0 : 1, history);

    const Yaml& listed = equations_in_file();
    const std::vector<Written> equations = relations(&listed, Role::equation);
    if (equations.size() != names_.unknowns.size()) {
      listed.fail(fmt::format("there are {} equations for {} unknowns", equations.size(),
                              names_.unknowns.size()),
                  "Give one equation for each name under 'unknowns'.");
    }
    read_conditions();
    const Yaml* weight = given("weight");
    system_.weight =
        weight != nullptr ? function(*weight, system_.graph) : system_.graph.constant(1);
    for (const Written& equation : equations) {
      add_equation(system_, equation.parsed.root);
      survey_equation(system_, system_.relaxed.back(), equation.locator());
      problem_.equations.push_back(equation.parsed.understood);
    }
    for (std::size_t u = 0; u < names_.unknowns.size(); ++u) {
      if (system_.structure.orders[u] < 0)
        listed.fail(fmt::format("the unknown {} appears in no equation", names_.unknowns[u]));
    }
    conclude_survey(system_);
    complete_history();
    problem_.conditions = system_.condition_texts;
    return std::make_shared<const System>(std::move(system_));
  }

  [[nodiscard]] std::shared_ptr<KnownAnswer> read_answer() const {
    auto answer = std::make_shared<KnownAnswer>();
    answer->left = problem_.left;
    answer->right = problem_.right;
    answer->formulas = functions("exact", answer->graph);
    for (const Yaml* table : by_unknown("reference")) {
      auto& pairs = answer->tables.emplace_back();
      for (const Yaml& row : table != nullptr ? table->items() : std::span<const Yaml>()) {
        if (row.items().size() != 2)
          row.fail("a reference point is a pair [x, value]", "Use decimal points.");
        const double x = read_number(text_of(row.items()[0]), names_);
        // Tables round an end such as 2*pi.
        const double inside = std::clamp(x, problem_.left, problem_.right);
        if (std::abs(x - inside) > 1e-9 * (problem_.right - problem_.left) && !replaced_)
          row.fail("this reference point is outside the domain");
        pairs.emplace_back(inside, read_number(text_of(row.items()[1]), names_));
      }
    }
    return answer;
  }

 private:
  [[nodiscard]] const Yaml* given(std::string_view key) const {
    const Yaml* value = file_.find(key);
    return value != nullptr && !value->is_empty() ? value : nullptr;
  }

  [[nodiscard]] const Yaml& equations_in_file() const {
    const Yaml* several = given("equations");
    if (several != nullptr && given("equation") != nullptr)
      several->fail("give 'equation' or 'equations', not both");
    return several != nullptr ? *several : file_.require("equation");
  }

  NodeId function(const Yaml& value, Graph& graph) const {
    return parse_expression(text_of(value), Role::function, names_, graph).root;
  }

  // A map from unknown to value; with one unknown, the value may stand alone.
  [[nodiscard]] std::vector<const Yaml*> by_unknown(std::string_view key) const {
    std::vector<const Yaml*> values(names_.unknowns.size());
    const Yaml* value = given(key);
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

  std::vector<NodeId> functions(std::string_view key, Graph& graph) const {
    std::vector<NodeId> roots;
    for (const Yaml* value : by_unknown(key))
      roots.push_back(value != nullptr ? function(*value, graph) : no_node);
    return roots;
  }

  std::vector<Written> relations(const Yaml* list, Role role) {
    std::vector<Written> found;
    for (const Yaml& item : list != nullptr ? list->items() : std::span<const Yaml>()) {
      if (item.is_map())
        item.fail("a relation is written with '=', not ':'",
                  "Write a list of lines such as '- y(0) = 1'.");
      for (Parsed& parsed : parse_relations(text_of(item), role, names_, system_.graph)) {
        if (!system_.graph.has_state(parsed.root))
          item.fail(fmt::format("'{}' says nothing about an unknown", parsed.understood));
        found.push_back({std::move(parsed), &item});
      }
      if (found.size() > most_conditions)
        item.fail(fmt::format("there are more relations than the limit of {}", most_conditions));
    }
    return found;
  }

  void add_condition(NodeId residual, const std::string& text, const Locator& locate) {
    system_.conditions.emplace_back(system_.graph, residual);
    system_.condition_texts.push_back(text);
    survey_condition(system_, system_.conditions.back(), locate);
  }

  void read_conditions() {
    for (const Written& condition : relations(given("conditions"), Role::condition))
      add_condition(condition.parsed.root, condition.parsed.understood, condition.locator());
  }

  // Differentiates each history. Without conditions, the solution continues its history.
  void complete_history() {
    Graph& graph = system_.graph;
    const bool continues = system_.conditions.empty();
    for (int u = 0; u < std::ssize(system_.history); ++u) {
      std::vector<NodeId>& history = system_.history[u];
      if (history.empty()) continue;
      const int order = system_.structure.orders[u];
      for (int k = 0; k <= order; ++k) history.push_back(differentiate(graph, history.back()));
      for (int k = 0; continues && k < order; ++k) {
        const double value = sample(graph, history[k], {&system_.left, 1})[0];
        if (!std::isfinite(value))
          file_.require("history").fail("the history has no value at the left end");
        add_condition(graph.apply(Op::subtract, graph.probe(u, k, graph.constant(system_.left)),
                                  graph.constant(value)),
                      fmt::format("{}{}({}) = {}", names_.unknowns[u], std::string(k, '\''),
                                  system_.left, value),
                      [&](NodeId) { return file_.position(); });
      }
    }
  }

  const Yaml& file_;
  Problem& problem_;
  Vocabulary names_;
  bool replaced_;  // some parameter, which may have moved the domain
  System system_;
};

NetworkSetup read_network(const Yaml* network) {
  NetworkSetup setup;
  if (network == nullptr) return setup;
  network->allow_keys({"activation", "neurons", "points"});
  if (const Yaml* value = network->find("activation")) setup.activation = value->text();
  if (const Yaml* value = network->find("neurons"))
    setup.neurons = static_cast<int>(value->integer(1, most_neurons));
  if (const Yaml* value = network->find("points"))
    setup.points = static_cast<int>(value->integer(1, most_points));
  return setup;
}

}  // namespace

Problem parse_problem(std::string_view text, const std::string& file_name,
                      const ParameterValues& values) {
  const Yaml file = Yaml::parse(text, file_name);
  file.allow_keys({"name", "title", "source", "variable", "unknowns", "parameters", "domain",
                   "equation", "equations", "conditions", "history", "guess", "weight", "network",
                   "exact", "reference"});
  const auto words = [&](std::string_view key, const std::string& otherwise) {
    const Yaml* value = file.find(key);
    return value != nullptr && !value->is_empty() ? value->text() : otherwise;
  };
  Problem problem;
  problem.name = words("name", std::filesystem::path(file_name).stem().string());
  problem.title = words("title", "");
  problem.source = words("source", "");
  problem.text = file.source_text();
  problem.network = read_network(file.find("network"));
  Reader reader(file, values, problem);
  problem.system = reader.read_system();
  const std::shared_ptr<KnownAnswer> answer = reader.read_answer();
  if (!values.empty()) {
    Problem as_written;
    (void)read_declarations(file, {}, as_written);
    if (as_written.parameters != problem.parameters) answer->keep_only_what_solves(*problem.system);
  }
  problem.answer = answer;
  return problem;
}

}  // namespace emden
