#include "problems/system/system.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <numeric>
#include "problems/language/lowering.hpp"
#include "problems/language/tape.hpp"
#include "problems/system/evolution_system.hpp"
#include "problems/system/relaxation.hpp"
#include "problems/system/saturation.hpp"
#include "problems/system/structure_analysis.hpp"

namespace emden {
namespace {

// A relation in the graph, and where its parts were written.
struct Written {
  const Expression* expression;
  Lowered lowered;

  [[nodiscard]] Locator locator() const {
    return [this](NodeId id) {
      const auto found = std::ranges::find(lowered.mentions, id, &Mention::node);
      return expression->locate(found == lowered.mentions.end() ? 0 : found->offset);
    };
  }
};

// Turns y(0) = y(1) = 0 into y(0) = 0 and y(1) = 0. A condition that ties two points is far dearer.
void separate(Graph& graph, std::span<Written> conditions) {
  std::unordered_map<NodeId, NodeId> values;
  for (auto condition = conditions.rbegin(); condition != conditions.rend(); ++condition) {
    NodeId& root = condition->lowered.root;
    Node node = graph[root];
    if (node.op == Op::probe) values.emplace(root, graph.constant(0));
    if (node.op != Op::subtract || graph[node.a].op != Op::probe) continue;
    if (values.contains(node.b)) root = graph.apply(Op::subtract, node.a, node.b = values[node.b]);
    if (graph.number(node.b)) values.emplace(node.a, node.b);
  }
}

// The order in which nodes are made is the order of sums in a Jacobian, and so fixes its last bits.
class SystemBuilder {
 public:
  SystemBuilder(System& system, bool classical)
      : system_(system),
        statement_(*system.statement),
        graph_(system.graph),
        bindings_{.parameters = system.parameters,
                  .definitions = &statement_.definitions,
                  .left = system.axis().left,
                  .classical = classical,
                  .origin = system.axis().shift} {
    if (system.posing.sought.empty() && !statement_.is_unbounded()) return;
    bindings_.frame = &frame_.emplace(
        make_frame(graph_, statement_, system.parameters, system.posing.sought, system.axis()));
  }

  void build() {
    add_unknowns();
    if (bindings_.classical) bindings_.histories = histories_;
    std::vector<Written> equations = add_relations(statement_.equations);
    Bindings in_equations = bindings_;
    bindings_.histories = {};
    std::vector<Written> conditions = add_relations(statement_.conditions, system_.posing.left_out);
    if (bindings_.classical) separate(graph_, conditions);
    for (const Written& condition : conditions)
      add_condition(condition.lowered.root, condition.expression->understood, condition.locator());
    weight_ = statement_.weight && !bindings_.classical ? at_x(add(*statement_.weight).root)
                                                        : graph_.constant(1);
    for (int u = system_.functions(); u < std::ssize(system_.unknowns); ++u)
      equations.push_back(
          {statement_.equations.data(), {graph_.probe(u, 1, graph_.variable()), {}}});
    for (const Written& equation : equations) add_equation(equation);
    require_every_unknown();
    conclude_analysis(system_);
    for (const Written& condition : conditions) require_integrable(condition);
    complete_history();
    if (const auto& pin = system_.posing.pin) {
      add_condition(graph_.apply(Op::subtract,
                                 graph_.probe(pin->unknown, pin->order,
                                              graph_.constant(pin->x - bindings_.origin)),
                                 graph_.constant(pin->value)),
                    "the step along the branch", equations[0].locator());
    }
    if (bindings_.classical && system_.structure.has_impulses) add_jump_rules(in_equations);
    if (!bindings_.classical) {
      if (system_.posing.has_outputs) add_outputs();
      // A model's constants are constant by themselves.
      for (std::vector<Relation>* relations : {&system_.equations, &system_.relaxed})
        relations->erase(relations->begin() + system_.functions(), relations->end());
    }
    for (std::size_t i = 0; i < system_.equations.size(); ++i)
      system_.weighted_relaxed.push_back(
          variant_of(system_.equations[i], weighted(system_.relaxed[i].value)));
  }

 private:
  Lowered add(const Expression& expression) {
    Lowered lowered = lower(expression, bindings_, graph_);
    system_.structure.is_frozen |= lowered.is_frozen;
    return lowered;
  }

  NodeId frozen(NodeId root) const { return frame_ ? frame_->frozen(root) : root; }

  // Of an equation, whose constants are read at x.
  NodeId at_x(NodeId root) const {
    return frame_ ? frame_->read_at(root, graph_.variable()) : root;
  }

  // Of a condition, whose constants are read where a function is.
  NodeId at_one_place(NodeId root) const {
    for (const NodeId id : frame_ ? graph_.steps(root) : std::vector<NodeId>())
      if (graph_[id].op == Op::probe && !frame_->is_constant(id) && graph_.number(graph_[id].a))
        return frame_->read_at(root, graph_[id].a);
    return root;
  }

  void add_unknowns() {
    system_.unknowns = statement_.unknowns;
    for (const auto& guess : statement_.guess)
      system_.guess.push_back(guess ? frozen(lower(*guess, bindings_, graph_).root) : no_node);
    for (const auto& history : statement_.history) {
      std::vector<NodeId>& derivatives = system_.history.emplace_back();
      if (history) {
        const NodeId root = add(*history).root;
        derivatives.push_back(frozen(root));
        system_.structure.is_frozen |= derivatives[0] != root;
      }
      histories_.push_back(history ? derivatives[0] : no_node);
    }
    for (const int parameter : system_.posing.sought) {
      system_.unknowns.push_back(statement_.parameters[parameter].name);
      system_.guess.push_back(graph_.constant(system_.parameters[parameter].value));
      system_.history.emplace_back();
    }
    system_.structure.orders.assign(system_.unknowns.size(), -1);
  }

  void add_jump_rules(const Bindings& in_equations) {
    system_.jumps = find_jump_rules(system_, in_equations);
    for (JumpRule& rule : system_.jumps.rules) {
      for (JumpRule::Term& term : rule.terms) {
        term.coefficient = at_x(term.coefficient);
        term.quantity = at_x(term.quantity);
      }
    }
  }

  // They are examined as conditions are, but have no say in how the system is solved.
  void add_outputs() {
    const Structure structure = system_.structure;
    for (const Parameter& output : statement_.outputs) {
      const Written written{&output.definition, lower(output.definition, bindings_, graph_)};
      const auto relation_for = [&](NodeId root) {
        Relation relation{{graph_, root}, Relation::Region::point, output.name};
        analyse_relation(system_, relation, written.locator());
        return relation;
      };
      const RealPowers real = with_real_powers(graph_, written.lowered.root);
      system_.outputs.push_back(
          {relation_for(real.value),
           relation_for(rounding_bound(graph_, real.value, [](NodeId) { return false; })),
           relation_for(real.deficit)});
    }
    system_.structure = structure;
  }

  NodeId weighted(NodeId residual) { return graph_.apply(Op::multiply, weight_, residual); }

  // Most equations have no weight or no fractional power, and are not differentiated again.
  Relation variant_of(const Relation& equation, NodeId residual) {
    if (residual == equation.value) return equation;
    return {{graph_, residual}, equation.region, equation.text};
  }

  std::vector<Written> add_relations(const std::vector<Expression>& expressions,
                                     std::span<const int> left_out = {}) {
    std::vector<Written> relations;
    for (const Expression& expression : expressions) {
      if (std::ranges::count(left_out, &expression - expressions.data()) > 0) continue;
      relations.push_back({&expression, add(expression)});
      if (bindings_.classical)
        relations.back().lowered.root = without_overflow(graph_, relations.back().lowered.root);
      if (!graph_.has_state(relations.back().lowered.root))
        throw InputError(expression.locate(0),
                         fmt::format("'{}' says nothing about an unknown", expression.understood));
    }
    return relations;
  }

  void add_equation(const Written& equation) {
    const NodeId residual = at_x(equation.lowered.root);
    system_.structure.has_impulses |= equation.lowered.has_impulses;
    system_.structure.is_rough |= equation.lowered.is_rough;

    system_.equations.push_back({{graph_, weighted(residual)},
                                 Relation::Region::interior,
                                 equation.expression->understood});
    system_.relaxed.push_back(
        variant_of(system_.equations.back(), relax_powers(system_, residual)));
    analyse_relation(system_, system_.relaxed.back(), equation.locator());
  }

  void add_condition(NodeId residual, const std::string& text, const Locator& locate) {
    system_.conditions.push_back({{graph_, at_one_place(residual)}, Relation::Region::point, text});
    analyse_relation(system_, system_.conditions.back(), locate);
  }

  void require_every_unknown() const {
    for (std::size_t u = 0; u < system_.unknowns.size(); ++u) {
      if (system_.structure.orders[u] < 0)
        throw InputError(statement_.equations.front().locate(0),
                         fmt::format("the unknown {} appears in no equation", system_.unknowns[u]));
    }
  }

  // Where a highest derivative jumps, the next holds an impulse that no integrand shows.
  void require_integrable(const Written& condition) const {
    const auto is_beyond = [&](NodeId id) {
      return graph_[id].op == Op::probe &&
             graph_[id].order > system_.structure.orders[graph_[id].unknown];
    };
    const auto may_jump = [&](const Relation& equation) {
      return std::ranges::any_of(equation.value_steps,
                                 [&](NodeId id) { return is_switch(graph_[id].op); });
    };
    for (const NodeId id : graph_.steps(condition.lowered.root)) {
      if (graph_[id].op == Op::integral &&
          std::ranges::any_of(graph_.all_steps({&id, 1}), is_beyond) &&
          std::ranges::any_of(system_.equations, may_jump))
        throw InputError(
            condition.locator()(id),
            "this integrates a higher derivative than the equations hold, across a switch",
            "Integrate it by parts.");
    }
  }

  // Differentiates each history. Without conditions, the solution continues its history. Those that
  // lie elsewhere may be there for the free constants.
  void complete_history() {
    const double left = system_.axis().left;
    const bool continues =
        system_.conditions.empty() ||
        (!statement_.free.empty() &&
         std::ranges::none_of(system_.structure.condition_probes, [&](const auto& probe) {
           return probe.x == left && probe.unknown < system_.functions();
         }));
    for (int u = 0; u < std::ssize(system_.history); ++u) {
      std::vector<NodeId>& history = system_.history[u];
      if (history.empty()) continue;
      const auto where = [&](NodeId) { return statement_.history[u]->locate(0); };
      const int order = system_.structure.orders[u];
      for (int k = 0; k <= order; ++k) history.push_back(differentiate(graph_, history.back()));
      for (int k = 0; continues && k < order; ++k) {
        const double value = sample(graph_, history[k], {&left, 1})[0];
        if (!std::isfinite(value))
          throw InputError(where(no_node), "the history has no value at the left end");
        add_condition(graph_.apply(Op::subtract, graph_.probe(u, k, graph_.constant(left)),
                                   graph_.constant(value)),
                      fmt::format("{}{}({}) = {}", system_.unknowns[u], std::string(k, '\''),
                                  left + system_.axis().shift, value),
                      where);
      }
    }
  }

  System& system_;
  const Statement& statement_;
  Graph& graph_;
  Bindings bindings_;
  std::optional<Frame> frame_;
  std::vector<NodeId> histories_;
  NodeId weight_ = no_node;
};

}  // namespace

System make_system(std::shared_ptr<const Statement> statement, std::vector<Constant> parameters,
                   Posing posing) {
  System system;
  system.statement = std::move(statement);
  system.parameters = std::move(parameters);
  system.posing = std::move(posing);
  system.domain.axes = {posed_axis(*system.statement, system.parameters, system.posing)};
  if (system.statement->axes.size() > 1) {
    system.domain.axes.push_back(written_axis(system.statement->axes[1], system.parameters));
    build_evolution(system, false);
  } else {
    SystemBuilder(system, false).build();
  }
  return system;
}

System reposed(const System& system, Posing posing, const Assignments& changes) {
  return make_system(system.statement, parameters_with(system, changes), std::move(posing));
}

std::vector<Constant> parameters_with(const System& system, const Assignments& changes) {
  std::vector<int> changed;
  for (const auto& [parameter, value] : changes) changed.push_back(parameter);
  const std::vector<bool> follows = open_parameters(system.statement->parameters, changed);
  Assignments given = changes;
  for (int i = 0; i < std::ssize(follows); ++i)
    if (!follows[i]) given.emplace_back(i, system.parameters[i].value);
  std::vector<Constant> values = parameter_values(system.statement->parameters, given);
  for (std::size_t i = 0; i < values.size(); ++i)
    if (!follows[i]) values[i] = system.parameters[i];
  return values;
}

std::size_t conditions_needed(const System& system) {
  return std::reduce(system.structure.orders.begin(), system.structure.orders.end());
}

void require_unfrozen(const System& system) {
  if (!system.structure.is_frozen) return;
  throw InputError(
      system.statement->equations[0].locate(0),
      "a constant that is solved for moves a history, a delta, or the order of caputo or of a "
      "Bessel function",
      "'auto' can fit such a constant to 'data', or find an end at which one condition is first "
      "met.");
}

System classical_system(const System& written) {
  require_unfrozen(written);
  System system;
  system.posing = written.posing;
  system.statement = written.statement;
  system.parameters = written.parameters;
  if (written.evolves()) {
    system.domain = written.domain;
    build_evolution(system, true);
    return system;
  }
  // Numbers are dense only around 0. Solutions are most often singular at the left end, or else at
  // a 0 inside the domain.
  Axis axis = written.axis();
  if ((axis.left > 0 || axis.right < 0 || written.structure.has_integral) &&
      !written.statement->axes[0].left.is_infinite())
    axis = {axis.variable, 0, axis.length(), axis.left};
  system.domain = {{axis}};
  SystemBuilder(system, true).build();
  return system;
}

}  // namespace emden
