#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "suite/expr/calculus.hpp"
#include "suite/system/singularity.hpp"

namespace emden {

/// What the equations' probes and the conditions say about how a problem can be solved.
struct Structure {
  std::vector<int> orders;   ///< The highest derivative of each unknown in the equations.
  bool linear = true;        ///< Equations and conditions alike.
  bool looks_back = false;   ///< Some probe lies left of x.
  bool looks_ahead = false;  ///< Some probe lies right of x.
  bool moving = false;       ///< Some probe's location depends on an unknown.
  bool has_integral = false;
  bool nested_integrals = false;
  /// A highest derivative is set by values to its right, so only the analytic solution is unique.
  bool advanced = false;
  /// State-free locations other than x, at which a kink comes back later.
  std::vector<NodeId> delays;

  struct ConditionProbe {
    int condition;
    int unknown;
    int order;
    double x;
  };
  std::vector<ConditionProbe> condition_probes;
  bool point_conditions = true;  ///< They hold nothing but `condition_probes`.
};

/// The equations and conditions, and nothing of their answer: all that a solver may see.
struct System {
  Graph graph;
  std::string variable;
  std::vector<std::string> unknowns;
  double left = 0;
  double right = 1;

  NodeId weight = no_node;
  std::vector<Formula> equations;  ///< As written, times the file's weight.
  /// Unweighted, and with u^p as sign(u) |u|^p for fractional p > 0, so that an iterate may cross
  /// u = 0. An answer to these solves the equations if every `radicand` stays at or above 0.
  std::vector<Formula> relaxed;
  std::vector<Formula> radicands;
  /// Linear expressions under a root, where the equations have an infinite slope at 0.
  std::vector<Formula> cusps;
  std::vector<Formula> conditions;
  std::vector<std::string> condition_texts;

  std::vector<std::vector<NodeId>> history;  ///< For each unknown: its derivatives, or nothing.
  std::vector<NodeId> guess;                 ///< For each unknown; may be `no_node`.
  std::unordered_map<NodeId, IntegralShape> integrals;
  Structure structure;

  [[nodiscard]] double length() const { return right - left; }
  /// How far rounding may put a location outside the domain.
  [[nodiscard]] double slack() const;
};

/// Adds `residual` = 0 to `equations` and `relaxed`, and its fractional powers to `radicands`.
void add_equation(System& system, NodeId residual);

}  // namespace emden
