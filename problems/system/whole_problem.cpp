#include "problems/system/whole_problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include <map>
#include "core/text.hpp"
#include "problems/system/first_cuts.hpp"

namespace emden {
namespace {

// The least and the highest power of the functions in a polynomial, and the highest of the
// constant.
struct Degrees {
  static constexpr int beyond = 2;  // or no polynomial at all
  int least = 0;
  int most = 0;
  int of_constant = 0;
};

Degrees degrees_of(const System& system, NodeId root) {
  const Graph& graph = system.graph;
  std::unordered_map<NodeId, Degrees> found{{no_node, {}}};
  const auto capped = [](int degree) { return std::min(degree, Degrees::beyond); };
  for (const NodeId id : graph.all_steps({&root, 1})) {
    const Node node = graph[id];
    const Degrees a = found.at(node.a);
    const Degrees b = found.at(node.b);
    const auto inside = [](Degrees one, Degrees other) {
      return Degrees{0, one.most + other.most > 0 ? Degrees::beyond : 0,
                     one.of_constant + other.of_constant > 0 ? Degrees::beyond : 0};
    };
    const auto times = [&](Degrees one, Degrees other) {
      return Degrees{capped(one.least + other.least), capped(one.most + other.most),
                     capped(one.of_constant + other.of_constant)};
    };
    const Degrees own = node.unknown < system.functions() ? Degrees{1, 1, 0} : Degrees{0, 0, 1};
    // clang-format off
    switch (node.op) {
      case Op::probe: found[id] = times(own, inside(a, b)); break;
      case Op::integral: found[id] = found.at(node.c); break;
      case Op::negate: found[id] = a; break;
      case Op::multiply: case Op::gate: found[id] = times(a, b); break;
      case Op::divide: found[id] = times(a, inside(b, b)); break;
      case Op::add: case Op::subtract: found[id] = {std::min(a.least, b.least), std::max(a.most, b.most), std::max(a.of_constant, b.of_constant)}; break;
      default: found[id] = inside(a, b);
    }
    // clang-format on
  }
  return found.at(root);
}

void require_linear_eigenproblem(const System& system) {
  const Statement& statement = *system.statement;
  const std::string& name = system.unknowns.back();
  const auto require = [&](const Relation& relation, const Expression& written) {
    const Degrees degrees = degrees_of(system, relation.value);
    const std::string otherwise = fmt::format(
        "For one solution, list {} under 'free', and add a condition that fixes its size.", name);
    if (degrees.most != 1)
      throw InputError(written.locate(0),
                       "an eigenproblem must be linear in its unknowns, and this is not",
                       otherwise);
    if (degrees.least != 1)
      throw InputError(
          written.locate(0),
          "an eigenproblem must be homogeneous, and this has a term without an unknown",
          "Remove it: emden scales the modes itself. " + otherwise);
    if (degrees.of_constant > 1)
      throw InputError(written.locate(0),
                       fmt::format("the eigenvalue {} must appear linearly", name),
                       fmt::format("Give a term such as {0}^2 a name of its own, make that the "
                                   "eigenvalue, and put {0} under 'outputs'. {1}",
                                   name, otherwise));
  };
  for (std::size_t e = 0; e < statement.equations.size(); ++e)
    require(system.equations[e], statement.equations[e]);
  for (std::size_t c = 0; c < statement.conditions.size(); ++c)
    require(system.conditions[c], statement.conditions[c]);
  const std::size_t needed = conditions_needed(system) - 1;
  if (system.conditions.size() != needed)
    throw InputError(
        statement.equations[0].locate(0),
        fmt::format("this eigenproblem needs {}, and has {}", counted(needed, "condition"),
                    system.conditions.size()),
        "Give as many as the unknowns' orders add up to. At a singular end state "
        "regularity, as in y'(0) = 0, and at an infinite one decay, as in y(inf) = 0.");
}

void require_every_constant(const System& system) {
  const Statement& statement = *system.statement;
  std::vector<const Expression*> written{&statement.axes[0].left, &statement.axes[0].right};
  for (const auto* list :
       {&statement.equations, &statement.conditions, &statement.definitions.expressions})
    for (const Expression& one : *list) written.push_back(&one);
  for (const auto& history : statement.history)
    if (history) written.push_back(&*history);
  for (const int& sought : system.posing.sought) {
    const Parameter& parameter = statement.parameters[sought];
    const std::vector<bool> is_open = open_parameters(statement.parameters, {&sought, 1});
    if (std::ranges::none_of(
            written, [&](const Expression* one) { return find_open(*one, is_open) != nullptr; }))
      throw InputError(
          parameter.definition.locate(0),
          fmt::format("{} appears in no equation and no condition, so nothing fixes it",
                      parameter.name));
  }
}

void require_enough_conditions(const System& system) {
  const Statement& statement = *system.statement;
  const Position where = statement.parameters[statement.free[0]].definition.locate(0);
  const std::size_t all = conditions_needed(system);
  const std::size_t own = all - statement.free.size();
  const std::size_t given = system.conditions.size();
  if (given < (statement.data.empty() ? all : own))
    throw InputError(
        where,
        statement.data.empty()
            ? fmt::format(
                  "too few conditions: the equations need {}, and {} one more, but there are {}",
                  own, statement.free.size() == 1 ? "the free constant" : "each free constant",
                  given)
            : fmt::format("too few conditions: the equations need {}, and there are {}", own,
                          given),
        statement.data.empty()
            ? fmt::format("Add {}, or give 'data' to fit to.", counted(all - given, "condition"))
            : "If a starting value is not known, make it a free constant, as in y(0) = y0.");
  if (statement.data.empty()) return;
  if (given >= all)
    throw InputError(where,
                     "the conditions fix every free constant, and leave none to fit to the data",
                     "Remove a condition, or 'data'.");
  if (statement.data.size() < all - given)
    throw InputError(where, fmt::format("the data have {}, which cannot fix {}",
                                        counted(statement.data.size(), "value"),
                                        counted(all - given, "free constant")));
}

void add_misfits(System& system) {
  std::map<int, std::array<std::vector<double>, 2>> columns;
  for (const Observation& one : system.statement->data) {
    columns[one.unknown][0].push_back(one.x);
    columns[one.unknown][1].push_back(one.value);
  }
  Graph& graph = system.graph;
  const auto entry_of = [&](const std::vector<double>& column) {
    return graph.apply(Op::lookup, graph.variable(),
                       std::make_shared<const std::vector<double>>(column));
  };
  for (const auto& [unknown, own] : columns) {
    const NodeId misfit =
        graph.apply(Op::subtract, graph.probe(unknown, 0, entry_of(own[0])), entry_of(own[1]));
    system.misfits.push_back(
        {{{graph, misfit}, Relation::Region::interior, {}}, unknown, own[0].size()});
  }
}

}  // namespace

System whole_system(std::shared_ptr<const Statement> statement, std::vector<Constant> parameters) {
  const std::optional<int> eigenvalue = statement->eigenvalue;
  Posing posing{eigenvalue ? std::vector{*eigenvalue} : statement->free,
                first_cuts(*statement, parameters)};
  System system = make_system(std::move(statement), std::move(parameters), std::move(posing));
  if (system.posing.sought.empty()) return system;
  require_every_constant(system);
  if (eigenvalue) {
    require_unfrozen(system);
    require_linear_eigenproblem(system);
  } else {
    require_enough_conditions(system);
    add_misfits(system);
  }
  return system;
}

FreeConstants free_constants(const System& whole, std::size_t turn) {
  std::vector<int> free = whole.statement->free;
  if (whole.statement->data.empty()) return {free, {}};
  std::rotate(free.begin(), free.begin() + static_cast<std::ptrdiff_t>(turn), free.end());
  std::stable_partition(free.begin(), free.end(), [&](const int& one) {
    return !moves_an_end(*whole.statement, {&one, 1});
  });
  const auto fitted =
      static_cast<std::ptrdiff_t>(conditions_needed(whole) - whole.conditions.size());
  return {{free.begin() + fitted, free.end()}, {free.begin(), free.begin() + fitted}};
}

}  // namespace emden
