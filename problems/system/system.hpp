#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/once.hpp"
#include "problems/language/calculus.hpp"
#include "problems/system/domain.hpp"
#include "problems/system/jump_rules.hpp"
#include "problems/system/posing.hpp"
#include "problems/system/singularity.hpp"
#include "problems/system/statement.hpp"

namespace emden {

/// What the equations' probes and the conditions say about how a problem can be solved.
struct Structure {
  std::vector<int> orders;       ///< The highest derivative of each unknown in the equations.
  std::vector<int> time_orders;  ///< Likewise by t, in an evolution equation.
  int highest_order = 0;
  bool linear = true;        ///< Equations and conditions alike.
  bool looks_back = false;   ///< Some probe lies left of x.
  bool looks_ahead = false;  ///< Some probe lies right of x.
  bool moving = false;       ///< Some probe's location depends on an unknown.
  /// An argument may lie outside the domain, where nothing defines the solution.
  bool extrapolates = false;
  bool has_integral = false;
  bool nested_integrals = false;
  /// A highest derivative is set by values to its right, so only the analytic solution is unique.
  bool advanced = false;
  bool has_impulses = false;  ///< A bracket is differentiated, or there is a delta.
  bool is_rough = false;      ///< Because of those, no smooth function solves it.
  bool is_frozen = false;  ///< See `Lowered`. Only systems in which it is a number can be solved.
  /// For each equation, an unknown whose highest derivative it sets. Each stands once.
  std::vector<int> matched;
  /// Every equation holds that derivative at x itself.
  bool is_matched_here = false;
  /// Some equation holds none, and would have to be differentiated.
  bool has_high_index = false;

  struct ConditionProbe {
    int condition;
    int unknown;
    int order;
    double x;
  };
  std::vector<ConditionProbe> condition_probes;
  bool point_conditions = true;  ///< They hold nothing but `condition_probes`.
};

/// A formula that must vanish, and where. Equations and conditions are both this.
struct Relation : Formula {
  enum class Region {
    interior,  ///< At every point of the domain.
    point,     ///< Once: its probes name their own locations.
    initial,   ///< At every x, at the first time.
    edge,      ///< At every t. Each of its probes lies at an end of x.
  };

  Region region;
  std::string text;  ///< As it was understood.
};

/// The equations and conditions, and nothing of their answer: all that a solver may see.
struct System {
  /// What it was made from. With other `parameters`, `make_system` gives its neighbours.
  std::shared_ptr<const Statement> statement;
  std::vector<Constant> parameters;  ///< The values of the statement's.

  Posing posing;

  Domain domain;
  std::vector<std::string> unknowns;  ///< The statement's, and then the sought constants.
  Graph graph;

  std::vector<Relation> equations;  ///< As written, times the file's weight.
  /// Unweighted, and with u^p as sign(u) |u|^p for fractional p > 0, so that an iterate may cross
  /// u = 0. An answer to these solves the equations if every `radicand` stays at or above 0.
  std::vector<Relation> relaxed;
  std::vector<Relation> weighted_relaxed;
  std::vector<Relation> radicands;
  /// What stands under a root, where the equations have an infinite slope at 0.
  std::vector<Relation> cusps;
  std::vector<Relation> conditions;
  /// For each unknown that has been observed, its misfit. The variable counts its observations.
  struct Misfit {
    Relation relation;
    int unknown;
    std::size_t count;
  };
  std::vector<Misfit> misfits;
  struct Output {
    Relation value;     ///< With u^p as sign(u) |u|^p, since rounding may leave u just below 0.
    Relation rounding;  ///< See `rounding_bound`.
    Relation deficit;  ///< How far below 0 all such u are. If that is more than their errors, it is
                       ///< not real.
  };
  std::vector<Output> outputs;
  std::vector<std::vector<NodeId>> history;  ///< For each unknown: its derivatives, or nothing.
  std::vector<NodeId> guess;                 ///< For each unknown; may be `no_node`.
  /// For each unknown of an evolution equation, its derivatives by t at the first time, below its
  /// order. Each is an expression in x, or `no_node` if no condition gives it.
  std::vector<std::vector<NodeId>> initial_data;
  std::unordered_map<NodeId, IntegralShape> integrals;
  Structure structure;

  JumpRules jumps;  ///< Only in a classical system.
  Once compiled;    ///< Where the classical solver keeps what it makes of this system.

  /// How many of the unknowns are functions.
  [[nodiscard]] int functions() const { return static_cast<int>(statement->unknowns.size()); }
  /// The axis of x.
  [[nodiscard]] const Axis& axis() const { return domain.axes.front(); }
  /// Whether it is an evolution equation, and has a `time`.
  [[nodiscard]] bool evolves() const { return domain.axes.size() > 1; }
  [[nodiscard]] const Axis& time() const { return domain.axes.back(); }
};

/// Puts values in for a statement's parameters, and analyses the result. Throws InputError.
[[nodiscard]] System make_system(std::shared_ptr<const Statement> statement,
                                 std::vector<Constant> parameters, Posing posing = {});
/// The same statement, posed in another way, and with other values for some parameters.
[[nodiscard]] System reposed(const System& system, Posing posing, const Assignments& changes = {});

/// The system's parameters with these changes, and with those that follow from them.
[[nodiscard]] std::vector<Constant> parameters_with(const System& system,
                                                    const Assignments& changes);

/// Throws InputError if it `is_frozen`.
void require_unfrozen(const System& system);

/// The conditions that fix one solution: as many as the unknowns' orders add up to.
[[nodiscard]] std::size_t conditions_needed(const System& system);

/// The same problem as a classical solver needs it: see `Bindings::classical`. Its equations are
/// the `relaxed` ones, and it has rules for what may jump. In an evolution equation, each bracket
/// that may jump is instead a further unknown. Throws InputError.
[[nodiscard]] System classical_system(const System& written);

}  // namespace emden
