#pragma once

#include <optional>
#include <vector>

#include "solvers/whole/effort.hpp"
#include "suite/model/solution.hpp"
#include "suite/system/system.hpp"

namespace emden {

/// A system with exactly as many conditions as it needs, and what is known of it beforehand.
struct Task {
  /// Takes the conditions from number `first` on, going round.
  Task(const System& whole, std::size_t first, Effort& spent);

  /// The highest derivative of an unknown that a condition takes at `x`, or -1.
  [[nodiscard]] int conditioned_order(int unknown, double x) const;
  /// Adds breaks, but none that is already there up to rounding.
  void add_breaks(std::span<const double> points);

  const System& system;
  Effort& effort;
  std::vector<Formula> conditions;
  std::vector<Structure::ConditionProbe> probes;
  std::vector<double> breaks;  ///< The domain's ends, and the kinks that can be foreseen. Rising.
  /// Set for an initial-value problem: the point from which it can be solved piece by piece.
  std::optional<double> origin;
  /// For each equation, the size of a smooth bump added to it, to test for a family of solutions.
  std::vector<double> disturbance;
};

[[nodiscard]] std::size_t conditions_needed(const System& system);

/// How finely to solve.
struct Accuracy {
  double tolerance;  ///< For each piece's highest terms, relative to the solution's size.
  /// That size is the piece's own, but at least this share of the largest anywhere.
  double floor = 1;
  int quadrature_points = 12;
  int quadrature_panels = 1;
};

/// The end of one adaptive solve.
struct Attempt {
  enum class Outcome {
    resolved,
    diverged,   ///< Newton's method found no solution.
    singular,   ///< The linearised problem has no unique solution.
    stalled,    ///< Pieces shrank to nothing at `where`.
    exhausted,  ///< It got as far as `where`.
    acausal,    ///< A state-dependent argument looked ahead.
  };

  Outcome outcome = Outcome::diverged;
  Solution solution;  ///< NaN where it did not get to.
  double where = 0;
  double unresolved = 0;  ///< The relative error that pieces too narrow to split may hide.
  int other_solutions = 0;

  [[nodiscard]] bool resolved() const { return outcome == Outcome::resolved; }
};

/// The narrowest piece that double precision allows at `x`.
[[nodiscard]] double narrowest(const System& system, double x);

/// The ends of a solution's pieces.
[[nodiscard]] std::vector<double> mesh_of(const Solution& solution);

/// Fills the parts of the domain that have no pieces with NaN.
void pad_unsolved(const System& system, Solution& solution);

}  // namespace emden
