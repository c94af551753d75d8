#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <complex>
#include "core/numerics/interval.hpp"

namespace emden {

struct System;

/// Why an answer can or cannot be vouched for. Scripts read these by the names of `to_string`.
enum class Status {
  solved,
  // The estimated error is above the tolerance.
  inaccurate,    ///< The classical solver can do no better.
  poor_fit,      ///< The problem can be solved, and this answer is off.
  false_branch,  ///< The same, by over half the solution's size.
  // The problem has no solution, or many.
  too_few_conditions,
  contradictory_conditions,
  singular_system,
  family,
  branches_off,
  trivial,
  high_index,
  undefined_jump,
  history_jumps,
  delta_at_condition,
  ill_posed,
  misplaced_conditions,

  // The solution ends, or leaves the equation's domain.
  blow_up,
  singular_at_condition,
  cannot_continue,
  pole,
  sticks,
  shock,
  rough_data,  ///< They jump, and the equation carries that along.
  outside_table,

  negative_radicand,
  argument_outside_domain,
  extrapolated,  ///< The problem reads the answer outside the domain, and so defines no solution.

  // What was asked for does not exist.
  met_only_at_cut,  ///< A condition at infinity holds where the domain is cut, and not before.
  no_limit,         ///< Something goes on changing as the cut moves out.
  undetermined,     ///< The conditions at infinity hold for other values of a constant too.
  never_met,        ///< The condition that a free end is to meet.
  undefined_output,
  no_lowest_eigenvalue,
  complex_eigenvalues,
  fewer_eigenvalues,
  unidentifiable,  ///< The data do not fix the constants.
  turns_back,      ///< A branch has a fold before the parameter's value.
  branch_lost,

  // The solver gave up.
  no_best_fit,
  too_narrow,
  overflow,
  not_converged,
  no_analytic_solution,
  out_of_evaluations,
  out_of_work,
  solver_failed,
};

[[nodiscard]] std::string_view to_string(Status status);

/// What keeps an `inaccurate` answer from being better.
enum class Limit {
  unknown,
  precision,      ///< The tolerance is below what double precision holds.
  amplification,  ///< The equation magnifies small errors.
  cancellation,   ///< Its own terms lose their digits.
  singularity,
  near_pole,    ///< The solution comes within its own error of a singular point of its equation.
  rough_data,   ///< An evolution equation carries a kink along.
  rough_start,  ///< Its data are more singular than diffusion can make up for.
  grazing,      ///< The solution only just reaches a switch, or only just misses it.
  number,       ///< One of the numbers is known less well than the solution.
};

/// A status, with the facts that bear on it.
struct Finding {
  Status status = Status::not_converged;
  /// The value of x at which it holds; NaN if it has no place.
  double where = std::numeric_limits<double>::quiet_NaN();
  Limit limit = Limit::unknown;
  /// In the tolerance's measure; infinite if it could not be estimated.
  double estimated_error = std::numeric_limits<double>::infinity();
  double tolerance = 0;
  int other_solutions = 0;
  /// Unknowns that are given as 0 because they are within rounding of it, and how far that reaches.
  std::vector<std::pair<int, double>> vanishing = {};
  std::size_t condition = 0;  ///< The one that contradicts the others.
  std::string failure = {};   ///< The message of a solver that failed.

  // For problems that ask for numbers.
  std::vector<std::string> names = {};  ///< Of the unknowns, numbers or parameters in question.
  double parameter = 0;                 ///< Its value where a branch turns or is lost.
  std::size_t modes = 0;  ///< How many real eigenvalues there are, below what follows.
  std::complex<double> next_eigenvalue =
      {};  ///< A complex one, or the start of the continuous spectrum.
  struct FitNotes {
    double correlation = 0;      ///< Of the two `names`, if it is worth a word.
    bool has_twin = false;       ///< Other constants fit as well.
    bool was_cut_short = false;  ///< The search for better ones was.
  };
  FitNotes fit = {};

  // For an evolution equation.
  double when = std::numeric_limits<double>::quiet_NaN();  ///< As `where`, for t.
  /// After rough data, the times between whose ends the estimate does not hold.
  std::vector<Interval> settling = {};
  std::array<int, 2> needed_at_ends = {};  ///< The conditions that the left and the right one need.
};

/// A finding in words. It never depends on a problem's known solution.
struct Verdict : Finding {
  bool solved = false;
  std::string reason;
  std::string advice;  ///< What to try; may be empty.
};

/// Every sentence of a verdict is made here.
[[nodiscard]] Verdict put_in_words(const Finding& finding, const System& system);

}  // namespace emden
