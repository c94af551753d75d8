#include "solvers/verdict/checked_solution.hpp"

#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>

#include "problems/system/flux_form.hpp"
#include "solvers/collocation/analytic.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/collocation/piecewise_form.hpp"
#include "solvers/collocation/search.hpp"
#include "solvers/collocation/tightening.hpp"
#include "solvers/verdict/defect_checks.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

CheckedSolution concluded(const System& written, const SquareProblem& square,
                          const Attempt& attempt, double tolerance) {
  const System& system = square.system;
  CheckedSolution result{piecewise_form(system, attempt), {}};
  const std::optional<Finding> objection =
      attempt.resolved() ? find_objection(written, square, attempt, result.answer, tolerance)
                         : explain_failure(square, attempt, result.answer);
  result.answer = shifted_back(std::move(result.answer), system.axis().shift, written.axis());
  result.finding = objection ? *objection : weigh_error(square, attempt, tolerance);
  if (objection) return result;
  result.errors = error_bounds(system, attempt, attempt.layers);
  result.errors.mesh.back() = written.axis().right;
  // Rounding noise is no part of the answer.
  for (int u = 0; u < square.layout.unknowns && result.finding.status == Status::solved; ++u) {
    if (!attempt.tally.vanishes(u)) continue;
    for (Piece& piece : result.answer.pieces[u]) piece.series = {0};
    for (double& error : result.errors.errors[u]) error *= 3;
    double bound = 0;
    for (const double x : result.errors.mesh) bound = std::max(bound, result.errors.at(u, 0, x));
    if (bound > vanishing) result.finding.vanishing.emplace_back(u, bound);
  }
  result.scales = attempt.tally.scales(square.compiled, tolerance);
  return result;
}

std::vector<CheckedSolution> solve_square(const System& written, SquareProblem& square,
                                          double tolerance, bool lists,
                                          const Neighbour* neighbour) {
  std::vector<CheckedSolution> solutions;
  if (square.system.structure.advanced) {
    solutions.push_back(concluded(written, square, analytic_series(square, tolerance), tolerance));
    return solutions;
  }
  const Accuracy accuracy{
      tolerance, std::clamp(tuning::local_share * tolerance, tuning::finest, tuning::coarse),
      neighbour != nullptr && neighbour->holds_small_parts
          ? (square.origin ? 0 : tuning::number_floor)
      : square.origin ? tuning::first_floor
                      : 1};
  Found found = neighbour == nullptr
                    ? search(square, accuracy, lists)
                    : Found{solve_from(square, accuracy, neighbour->start_on(square.system.axis()),
                                       neighbour->keeps_branch ? Refinement::Approach::straight
                                                               : Refinement::Approach::afar)};
  solutions.push_back(
      concluded(written, square, tightened(square, accuracy, std::move(found.answer)), tolerance));
  // Pieces are unstable for an integral equation of the first kind whose kernel vanishes at t = x.
  if (solutions[0].finding.status != Status::solved && square.layout.states == 0 &&
      !square.system.structure.is_matched_here && !square.system.structure.has_high_index) {
    CheckedSolution whole =
        concluded(written, square, analytic_series(square, tolerance), tolerance);
    if (whole.finding.status == Status::solved && square.origin) solutions[0] = std::move(whole);
  }
  // A solution of the relaxed equations, or of only some conditions, is none.
  for (Attempt& other : found.others) {
    if (lists || solutions[0].errors.empty())
      other = tightened(square, accuracy, solve_again(square, accuracy, other));
    CheckedSolution checked = concluded(written, square, other, tolerance);
    if (checked.finding.status == Status::trivial)
      checked = {std::move(checked.answer), weigh_error(square, other, tolerance),
                 error_bounds(square.system, other, other.layers),
                 std::vector<double>(square.layout.unknowns)};
    // Where a family branches off, it holds other solutions all the more.
    if (checked.errors.empty() &&
        (checked.finding.status != Status::branches_off || solutions[0].errors.empty()))
      continue;
    if (solutions[0].errors.empty() && !is_zero(other)) solutions.clear();
    solutions.push_back(std::move(checked));
  }
  for (CheckedSolution& one : solutions)
    one.finding.other_solutions = static_cast<int>(solutions.size()) - 1;
  if (!lists) solutions.resize(1);
  return solutions;
}

std::vector<CheckedSolution> solve_as_written(const System& system, double tolerance,
                                              WorkBudget& budget, bool lists,
                                              const Neighbour* neighbour = nullptr) {
  const CompiledSystem& compiled = CompiledSystem::of(system);
  const auto declined = [&](Finding finding) {
    return std::vector<CheckedSolution>{{piecewise_form(system, {}), std::move(finding)}};
  };
  const std::size_t needed = compiled.layout.states;
  if (system.conditions.size() < needed) return declined({Status::too_few_conditions});
  // Surplus conditions are left out and then checked. If those kept are dependent, try others.
  const std::size_t choices =
      system.conditions.size() == needed ? 1 : std::min<std::size_t>(system.conditions.size(), 4);
  std::vector<CheckedSolution> solutions;
  try {
    for (std::size_t first = 0;
         first < choices && (solutions.empty() || solutions[0].errors.empty()); ++first) {
      SquareProblem square(compiled, first, budget);
      std::vector<CheckedSolution> next = solve_square(system, square, tolerance, lists, neighbour);
      next[0].first_condition = first;
      if (first == 0 || !next[0].errors.empty()) solutions = std::move(next);
    }
  } catch (const BudgetSpent&) {
    return declined(out_of_work(budget));
  }
  return solutions;
}

// Whether this may be the solver's failure, and is nothing that it has found out about the problem.
bool only_failed(Status status) {
  constexpr std::array failures{Status::inaccurate,
                                Status::singular_system,
                                Status::undefined_jump,
                                Status::cannot_continue,
                                Status::not_converged,
                                Status::singular_at_condition,
                                Status::pole};
  return std::ranges::count(failures, status) > 0;
}

// Empty unless it is solved.
std::vector<CheckedSolution> solve_in_fluxes(const System& system, double tolerance,
                                             WorkBudget& budget, bool lists) {
  const std::optional<System> fluxes = flux_form(system);
  if (!fluxes) return {};
  std::vector<CheckedSolution> solutions =
      budget.with_share(tuning::likely_share * budget.max_work,
                        [&] { return solve_as_written(*fluxes, tolerance, budget, lists); });
  if (solutions[0].finding.status != Status::solved) return {};
  // The fluxes stand between the functions and the constants.
  const auto drop_fluxes = [&](auto& list) {
    if (!list.empty())
      list.erase(list.begin() + system.functions(), list.begin() + fluxes->functions());
  };
  for (CheckedSolution& one : solutions) {
    drop_fluxes(one.answer.unknowns);
    drop_fluxes(one.answer.pieces);
    drop_fluxes(one.errors.errors);
    drop_fluxes(one.scales);
    std::erase_if(one.finding.vanishing,
                  [&](const auto& zero) { return zero.first >= system.functions(); });
  }
  return solutions;
}

}  // namespace

std::vector<CheckedSolution> solve_and_check(const System& system, double tolerance,
                                             WorkBudget& budget, bool lists,
                                             const Neighbour* neighbour) {
  std::feclearexcept(FE_UNDERFLOW | FE_OVERFLOW);
  // A linear problem has one solution, so the neighbour only saves time.
  if (neighbour != nullptr) {
    std::vector<CheckedSolution> near =
        solve_as_written(system, tolerance, budget, false, neighbour);
    if (!system.structure.linear || !system.structure.has_impulses ||
        !only_failed(near[0].finding.status))
      return near;
  }
  const bool is_steep = has_steep_bracket(system);
  std::vector<CheckedSolution> solutions;
  if (is_steep) solutions = solve_in_fluxes(system, tolerance, budget, lists);
  if (!solutions.empty()) return solutions;
  solutions = solve_as_written(system, tolerance, budget, lists);
  if (is_steep || !only_failed(solutions[0].finding.status)) return solutions;
  std::vector<CheckedSolution> again = solve_in_fluxes(system, tolerance, budget, lists);
  return again.empty() ? solutions : again;
}

std::pair<Finding, ErrorBounds> judge_against(const CheckedSolution& known, const Solution& answer,
                                              double tolerance) {
  const Finding& own = known.finding;
  if (known.errors.empty() || own.estimated_error > tuning::rough) return {own, {}};
  ErrorBounds errors = known.errors;
  const std::vector<double>& mesh = errors.mesh;
  const std::size_t pieces = mesh.size() - 1;
  const std::size_t count = std::clamp<std::size_t>(2048 / pieces, 16, 256);
  const std::vector<double> x = check_points(mesh, static_cast<int>(count));
  double gap = 0;
  for (int u = 0; u < std::ssize(errors.errors); ++u) {
    const std::size_t levels = errors.errors[u].size() / pieces;
    for (std::size_t order = 0; order < levels; ++order) {
      const std::vector<double> truth = known.answer.evaluate(u, x, static_cast<int>(order));
      const std::vector<double> values = answer.evaluate(u, x, static_cast<int>(order));
      for (std::size_t piece = 0; piece < pieces; ++piece) {
        double largest = 0;
        for (std::size_t i = piece * count; i <= (piece + 1) * count; ++i)
          largest = std::isfinite(values[i]) ? std::max(largest, std::abs(values[i] - truth[i]))
                                             : HUGE_VAL;
        errors.errors[u][piece * levels + order] += largest;
        if (order == 0 && largest > 0)
          gap = std::max(gap, largest / (known.scales[u] > 0 ? known.scales[u] : 1));
      }
    }
  }
  return {weigh_gap(own, gap, tolerance), std::move(errors)};
}

}  // namespace emden
