#include "solvers/whole/verified.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/compare.hpp"
#include "solvers/whole/inspect.hpp"
#include "solvers/whole/search.hpp"
#include "solvers/whole/verdict.hpp"

namespace emden {
namespace {

// Points on each piece.
constexpr int network_points = 20;
constexpr int series_points = 16;
constexpr int check_points_a_piece = 26;

Verified declined(const Task& task, Attempt attempt, Verdict verdict) {
  pad_unsolved(task.system, attempt.solution);
  return {std::move(attempt.solution), std::move(verdict), std::nullopt};
}

Verified failed(const Task& task, Attempt attempt) {
  Verdict verdict = explain_failure(task, attempt);
  return declined(task, std::move(attempt), std::move(verdict));
}

Verified conclude(const Task& task, const Basis& fine, const Accuracy& accuracy, Attempt answer,
                  Attempt check, double estimate, double tolerance) {
  if (auto objection = find_objection(task, fine, accuracy, check.solution, tolerance))
    return declined(task, std::move(answer), *objection);
  return {std::move(answer.solution),
          weigh_error(task.system, estimate, tolerance, answer.other_solutions),
          std::move(check.solution), check.unresolved, answer.other_solutions};
}

Verified solve_analytic(const Task& task, std::optional<Seed> seed, double tolerance) {
  Attempt check = analytic_series(task);
  if (!check.resolved() || check.unresolved > 1e-2) {
    check.outcome = Attempt::Outcome::diverged;
    return failed(task, seed ? Attempt{} : std::move(check));
  }
  Attempt answer = seed ? analytic_network(task, *seed, check.solution, tolerance) : check;
  if (!answer.resolved()) return failed(task, std::move(answer));
  const double estimate =
      estimate_error(distance(answer.solution, check.solution), check.unresolved);
  return conclude(task, Basis(task.system, series_points), {tolerance}, std::move(answer),
                  std::move(check), estimate, tolerance);
}

Verified solve_piecewise(Task& task, std::optional<Seed> seed, double tolerance) {
  const Basis basis(task.system, seed ? network_points : series_points, seed);
  const Basis fine(task.system, check_points_a_piece);
  const double finest = seed ? 1e-13 : 1e-14;
  // The answer is this much finer than asked, and the check than the answer. With integrals, each
  // digit costs more pieces, and each piece more than the last.
  const double margin = task.system.structure.has_integral ? 1e-2 : 1e-3;
  Accuracy accuracy{std::clamp(tolerance * margin, finest, 1e-7)};
  Attempt answer = search(task, basis, accuracy);
  struct Round {
    Attempt answer, check;
    Accuracy accuracy;
    double estimate;
  };
  std::optional<Round> best;
  for (int round = 0, rescans = 0;; ++round) {
    const Accuracy finer{std::max(accuracy.tolerance * margin, 5e-15), accuracy.floor, 17,
                         accuracy.quadrature_panels * 2};
    Attempt check = answer.resolved() ? solve_again(task, fine, finer, answer.solution) : answer;
    if (!check.resolved()) {
      if (best) break;
      return declined(task, std::move(answer), explain_failure(task, check));
    }
    const std::vector<double> missed =
        missed_features(task, check.solution, std::clamp(tolerance / 30, 1e-10, 1e-7));
    const double estimate =
        estimate_error(distance(answer.solution, check.solution), check.unresolved);
    const Solution branch = answer.solution;
    const int other_solutions = answer.other_solutions;
    if (!missed.empty()) {
      if (++rescans > 5) return declined(task, std::move(answer), out_of_effort(task.effort));
      task.add_breaks(missed);
      best.reset();
      --round;
    }
    if (missed.empty() && (!best || estimate < best->estimate))
      best = {std::move(answer), std::move(check), finer, estimate};
    if (missed.empty() && (estimate <= tolerance / 2 || round == 3)) break;
    if (estimate > tolerance / 2) {
      if (missed.empty())
        accuracy.tolerance = std::max(
            finest, accuracy.tolerance * std::clamp(0.01 * tolerance / estimate, 1e-3, 0.1));
      if (missed.empty()) accuracy.floor = round == 0 ? 1e-3 : 1e-250;
      accuracy.quadrature_panels = std::min(4 * accuracy.quadrature_panels, 256);
    }
    answer = solve_again(task, basis, accuracy, branch);
    answer.other_solutions = other_solutions;
  }
  task.effort.most_work *= 1.5;  // the last checks must not fail for want of it
  return conclude(task, fine, best->accuracy, std::move(best->answer), std::move(best->check),
                  best->estimate, tolerance);
}

}  // namespace

// The margin covers the check's own error, and the peaks between the points compared.
double estimate_error(double distance, double check_error) {
  return 1.5 * distance + 2 * check_error + 1e-15;
}

Verified solve_verified(const System& system, std::optional<Seed> seed, double tolerance,
                        Effort& effort) {
  Verified result;
  pad_unsolved(system, result.answer);
  if (system.conditions.size() < conditions_needed(system)) {
    result.verdict = too_few_conditions(system);
    return result;
  }
  // Surplus conditions are left out and then checked. If those kept are dependent, try others.
  const std::size_t choices = system.conditions.size() == conditions_needed(system)
                                  ? 1
                                  : std::min<std::size_t>(system.conditions.size(), 4);
  try {
    for (std::size_t first = 0; first < choices && !result.check; ++first) {
      Task task(system, first, effort);
      Verified next = system.structure.advanced ? solve_analytic(task, seed, tolerance)
                                                : solve_piecewise(task, seed, tolerance);
      next.first_condition = first;
      if (first == 0 || next.check) result = std::move(next);
    }
  } catch (const Exhausted&) {
    result.verdict = out_of_effort(effort);
  }
  return result;
}

}  // namespace emden
