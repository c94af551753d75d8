#pragma once

#include <optional>
#include <vector>

#include "solvers/whole/effort.hpp"
#include "suite/model/solution_trial.hpp"
#include "suite/system/system.hpp"

namespace emden {

/// A system with exactly as many conditions as it needs, and what is known of it beforehand.
struct Task {
  /// Takes the conditions from number `first` on, going round.
  Task(const System& whole, std::size_t first, Effort& spent);

  /// How much an error in a derivative on the piece [left, right] counts, from 0 to 1.
  [[nodiscard]] double importance(int unknown, int order, double left, double right) const;
  /// Adds breaks, but none that is already there up to rounding.
  void add_breaks(std::span<const double> points);

  /// Sets `disturbance`, and the breaks that it needs.
  void disturb(std::vector<double> sizes);
  [[nodiscard]] double bump(double x) const;

  const System& system;
  Effort& effort;
  std::vector<Formula> conditions;
  std::vector<Structure::ConditionProbe> probes;
  std::vector<double> breaks;  ///< The domain's ends, and the kinks that can be foreseen. Rising.
  /// Set for an initial-value problem: the point from which it can be solved piece by piece.
  std::optional<double> origin;
  /// An equation is nonlinear in a highest derivative, and so may have several roots for it.
  bool implicit = false;
  /// For each equation, the multiple of `bump` added to it, to test for a family of solutions.
  std::vector<double> disturbance;
  /// Derivatives are taken as if the domain were this many times as long.
  double stretch = 1;
};

[[nodiscard]] std::size_t conditions_needed(const System& system);

/// How finely to solve.
struct Accuracy {
  double tolerance;  ///< For each piece's highest terms, relative to the solution's size.
  /// Takes that size on the piece, and not over the whole domain.
  bool local = false;
  int quadrature_points = 12;
  int quadrature_panels = 1;
};

enum class Outcome {
  resolved,
  diverged,   ///< Newton's method found no solution.
  singular,   ///< The linearised problem has no unique solution.
  stalled,    ///< Pieces shrank to nothing at `where`.
  exhausted,  ///< It got as far as `where`.
  acausal,    ///< A state-dependent argument looked ahead.
};

/// The end of one adaptive solve.
struct Attempt {
  Outcome outcome = Outcome::diverged;
  Solution solution;  ///< NaN where it did not get to.
  double where = 0;
  double unresolved = 0;  ///< The relative error that pieces too narrow to split may hide.
  int other_solutions = 0;

  [[nodiscard]] bool resolved() const { return outcome == Outcome::resolved; }
};

/// The narrowest piece that double precision allows at `x`.
[[nodiscard]] double narrowest(const System& system, double x);

/// Fills the parts of the domain that have no pieces with NaN.
void pad_unsolved(const System& system, Solution& solution);

}  // namespace emden
