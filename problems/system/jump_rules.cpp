#include "problems/system/jump_rules.hpp"

#include <algorithm>

#include "problems/language/term.hpp"
#include "problems/system/saturation.hpp"
#include "problems/system/system.hpp"

namespace emden {
namespace {

[[noreturn]] void refuse_function_of_delta(const Expression& written, std::size_t offset) {
  throw InputError(written.locate(offset), "a power or a function of a delta has no meaning",
                   "Add the delta to the equation as a source, times a factor.");
}

// Integrating an equation once leaves the jumps of its brackets, its deltas and its unknowns'
// next-to-highest derivatives. If those brackets hold further derivatives of rough brackets, their
// sum is integrated again.
class JumpAnalysis {
 public:
  explicit JumpAnalysis(System& system) : system_(system), graph_(system.graph) {}

  void integrate(const Expression& written, NodeId root, int unknown) {
    for (int depth = 1;; ++depth) {
      JumpRule rule{{}, {unknown, std::max(system_.structure.orders[unknown] - depth, -1)}};
      std::vector<std::pair<NodeId, NodeId>> integrated;
      bool has_impulse = false;
      for (const NodeId id : graph_.steps(root))
        if (is_switch(graph_[id].op) && holds_delta(graph_[id].a))
          refuse_function_of_delta(written, 0);
      for (const Formula::Input& input : Formula(graph_, root).inputs) {
        const Node leaf = graph_[input.leaf];
        const Impulse* impulse = impulse_at(input.leaf);
        has_impulse |= impulse != nullptr;
        if (impulse != nullptr && impulse->is_delta) {
          if (depth > 1)
            throw InputError(written.locate(impulse->offset), "a delta cannot be differentiated",
                             "Add it to the equation as a source.");
          if (holds_delta(input.slope)) refuse_function_of_delta(written, impulse->offset);
          rule.terms.push_back({expanded(input.slope), impulse->inside, true});
        } else if (impulse != nullptr) {
          integrated.emplace_back(input.slope, impulse->inside);
        } else if (leaf.op == Op::probe && is_here(leaf) && leaf.order > 0 &&
                   leaf.order == system_.structure.orders[leaf.unknown] - depth + 1) {
          integrated.emplace_back(input.slope, graph_.probe(leaf.unknown, leaf.order - 1, leaf.a));
        } else {
          require_no_impulse(input.leaf);
        }
      }
      Term sum{&graph_, graph_.constant(0)};
      for (const auto& [coefficient, quantity] : integrated) {
        rule.terms.push_back(
            {expanded(coefficient), without_overflow(graph_, expanded(quantity)), false});
        sum = sum + Term{&graph_, coefficient} * Term{&graph_, quantity};
      }
      is_needed |= std::ranges::any_of(rule.terms, [&](const JumpRule::Term& term) {
        return term.is_delta || is_rough(term.quantity);
      });
      if (has_impulse || rule.terms.size() > 1) found.rules.push_back(std::move(rule));
      root = integrated.size() == 1 ? integrated[0].second : sum.id;
      if (!holds_rough_impulse(root)) return require_no_impulse(expanded(root), true);
      // The product rule would add terms, unless only one bracket is left to jump.
      const auto varies = [&](const auto& term) { return !graph_.number(term.first); };
      if (integrated.size() > 1 && std::ranges::any_of(integrated, varies))
        throw InputError(written.locate(0),
                         "emden cannot tell what jumps here: a rough bracket is differentiated "
                         "twice, beside other derivatives with varying coefficients",
                         "Give the bracket a name, as an unknown of its own.");
    }
  }

  // An integral of a derivative would gather an impulse that its integrand does not show.
  void examine(const Relation& condition) {
    for (const NodeId id : condition.value_steps)
      if (graph_[id].op == Op::integral) require_no_impulse(id);
  }

  std::vector<Impulse> impulses;
  JumpRules found;
  bool is_needed = false;

 private:
  [[nodiscard]] bool is_here(const Node& probe) const {
    return graph_[probe.a].op == Op::variable && graph_[probe.a].order == 0;
  }

  [[nodiscard]] const Impulse* impulse_at(NodeId id) const {
    const Node node = graph_[id];
    const auto index = node.unknown - std::ssize(system_.unknowns);
    return node.op == Op::probe && index >= 0 ? &impulses[index] : nullptr;
  }

  // With its impulses worked out, as they are between the jumps.
  NodeId expanded(NodeId root) {
    return graph_.rewrite(root, [&](NodeId, NodeId id) {
      const Impulse* impulse = impulse_at(id);
      if (impulse == nullptr) return id;
      return impulse->is_delta ? graph_.constant(0)
                               : differentiate(graph_, expanded(impulse->inside));
    });
  }

  // Whether it may jump. A quotient may, as x/sqrt(x^2) does.
  [[nodiscard]] bool is_rough(NodeId root) const {
    return std::ranges::any_of(graph_.steps(root), [&](NodeId id) {
      const Node node = graph_[id];
      const bool divides = (node.op == Op::divide && !graph_.number(node.b)) ||
                           (node.op == Op::power && graph_.number(node.b) < 0) ||
                           node.op == Op::tan;
      return is_switch(node.op) || divides;
    });
  }

  [[nodiscard]] bool holds_delta(NodeId root) const {
    return std::ranges::any_of(graph_.steps(root), [&](NodeId id) {
      return impulse_at(id) != nullptr && impulse_at(id)->is_delta;
    });
  }

  bool holds_rough_impulse(NodeId root) {
    return std::ranges::any_of(graph_.steps(root), [&](NodeId id) {
      const Impulse* impulse = impulse_at(id);
      return impulse != nullptr && (impulse->is_delta || is_rough(expanded(impulse->inside)));
    });
  }

  // In a bracket, a value at another point would also carry a jump on to there.
  void require_no_impulse(NodeId root, bool in_bracket = false) {
    for (const NodeId id : graph_.all_steps({&root, 1})) {
      const Node node = graph_[id];
      if (node.op != Op::probe || impulse_at(id) != nullptr) continue;
      if (node.order > 0) found.continuous.push_back({node.unknown, node.order - 1});
      if (in_bracket && !is_here(node)) found.continuous.push_back({node.unknown, node.order});
    }
  }

  System& system_;
  Graph& graph_;
};

}  // namespace

JumpRules find_jump_rules(System& system, Bindings bindings) {
  JumpAnalysis analysis(system);
  bindings.impulses = &analysis.impulses;
  bindings.first_impulse = static_cast<int>(system.unknowns.size());
  for (std::size_t i = 0; i < system.statement->equations.size(); ++i) {
    const Expression& written = system.statement->equations[i];
    analysis.integrate(written, lower(written, bindings, system.graph).root,
                       system.structure.matched[i]);
  }
  for (const Relation& condition : system.conditions) analysis.examine(condition);
  return analysis.is_needed ? std::move(analysis.found) : JumpRules{};
}

}  // namespace emden
