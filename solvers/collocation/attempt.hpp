#pragma once

#include "solvers/models/piecewise.hpp"

namespace emden {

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
  Piecewise solution;  ///< NaN where it did not get to.
  double where = 0;
  double unresolved = 0;  ///< The relative error that pieces too narrow to split may hide.
  int other_solutions = 0;

  [[nodiscard]] bool resolved() const { return outcome == Outcome::resolved; }
};

/// Fills the parts of the domain that have no pieces with NaN.
void pad_unsolved(const System& system, Piecewise& solution);

}  // namespace emden
