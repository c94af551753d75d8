#include "problems/system/flux_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "problems/language/lowering.hpp"
#include "problems/language/partition.hpp"

namespace emden {
namespace {

int operand_count(const Symbol& symbol) {
  // clang-format off
  switch (symbol.kind) {
    case Symbol::Kind::number: case Symbol::Kind::parameter: case Symbol::Kind::variable: case Symbol::Kind::infinity: return 0;
    case Symbol::Kind::binary: case Symbol::Kind::caputo: return 2;
    case Symbol::Kind::integral: return 3;
    case Symbol::Kind::function: return symbol.order;
    default: return 1;
  }
  // clang-format on
}

// Innermost first. A bracket and its derivative give way to what `replace` returns, if anything.
void replace_brackets(
    Expression& equation,
    const std::function<std::vector<Symbol>(Expression, const Symbol&)>& replace) {
  std::vector<Symbol>& out = equation.postfix;
  std::vector<std::ptrdiff_t> starts;  // of the operands that are waiting
  for (const Symbol& symbol : std::exchange(out, {})) {
    starts.push_back(std::ssize(out));
    starts.resize(starts.size() - operand_count(symbol));
    const std::vector<Symbol> other = symbol.kind == Symbol::Kind::derivative
                                          ? replace({{out.begin() + starts.back(), out.end()},
                                                     equation.understood,
                                                     equation.locate,
                                                     {}},
                                                    symbol)
                                          : std::vector<Symbol>();
    if (other.empty()) {
      out.push_back(symbol);
    } else {
      out.resize(starts.back());
      out.insert(out.end(), other.begin(), other.end());
    }
  }
}

NodeId lowered(const System& system, const Expression& bracket, Graph& graph) {
  const Statement& statement = *system.statement;
  const Frame frame =
      make_frame(graph, statement, system.parameters, system.posing.sought, system.axis());
  return frame.frozen(lower(bracket,
                            {.parameters = system.parameters,
                             .definitions = &statement.definitions,
                             .left = system.axis().left,
                             .frame = &frame},
                            graph)
                          .root);
}

}  // namespace

std::optional<System> flux_form(const System& system) {
  if (!system.structure.has_impulses || system.posing.pin) return std::nullopt;
  const auto statement = std::make_shared<Statement>(*system.statement);
  std::vector<Expression> definitions;
  for (Expression& equation : statement->equations) {
    replace_brackets(equation, [&](Expression bracket, const Symbol& derivative) {
      Graph graph;
      if (!graph.has_state(lowered(system, bracket, graph))) return std::vector<Symbol>();
      const Symbol x{Symbol::Kind::variable, derivative.offset};
      Symbol flux{Symbol::Kind::unknown, derivative.offset,
                  static_cast<int>(statement->unknowns.size())};
      statement->unknowns.push_back(fmt::format("flux {}", definitions.size() + 1));
      bracket.postfix.insert(
          bracket.postfix.end(),
          {x,
           flux,
           {.kind = Symbol::Kind::binary, .offset = derivative.offset, .op = Op::subtract}});
      definitions.push_back(std::move(bracket));
      flux.order = derivative.order;
      return std::vector{x, flux};
    });
  }
  if (definitions.empty()) return std::nullopt;
  statement->equations.insert(statement->equations.end(), definitions.begin(), definitions.end());
  statement->history.resize(statement->unknowns.size());
  statement->guess.resize(statement->unknowns.size());
  try {
    System made = make_system(statement, system.parameters, system.posing);
    if (conditions_needed(made) == conditions_needed(system) &&
        made.conditions.size() == system.conditions.size())
      return made;
  } catch (const InputError&) {
    return std::nullopt;  // the written form has passed the same checks, and will serve
  }
  return std::nullopt;
}

bool has_steep_bracket(const System& system) {
  if (!system.structure.has_impulses) return false;
  bool is_steep = false;
  for (Expression equation : system.statement->equations) {
    replace_brackets(equation, [&](const Expression& bracket, const Symbol& /*derivative*/) {
      Graph graph;
      const NodeId root = lowered(system, bracket, graph);
      for (const NodeId id : steep_nodes(graph, {&root, 1})) {
        // Plain jumps and kinks have rules of their own.
        const Op op = graph[id].op;
        if (is_steep || graph.has_state(id) || is_switch(op) || op == Op::abs || op == Op::lookup)
          continue;
        Encloser encloser(graph, {&id, 1});
        is_steep = !resolving_cuts(encloser, {system.axis().left, system.axis().right, true, true},
                                   [](NodeId, const Segment& cell, const Enclosure*) {
                                     return Enclosure::variable(cell.a, cell.b);
                                   })
                        .empty();
      }
      return std::vector<Symbol>();
    });
  }
  return is_steep;
}

}  // namespace emden
