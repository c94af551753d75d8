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
    check.outcome = Outcome::diverged;
    return failed(task, seed ? Attempt{} : std::move(check));
  }
  Attempt answer = seed ? analytic_network(task, *seed, check.solution, tolerance) : check;
  if (!answer.resolved()) return failed(task, std::move(answer));
  const double estimate =
      estimate_error(distance(answer.solution, check.solution), check.unresolved);
  return conclude(task, Basis(task.system, series_points), {tolerance}, std::move(answer),
                  std::move(check), estimate, tolerance);
}

// Tightens an answer until it agrees with its check.
class Piecewise {
 public:
  Piecewise(Task& task, std::optional<Seed> seed, double tolerance)
      : task_(task),
        basis_(task.system, seed ? network_points : series_points, seed),
        fine_(task.system, check_points_a_piece),
        tolerance_(tolerance),
        finest_(seed ? 1e-13 : 1e-14),
        // With integrals, each digit costs more pieces, and each piece more than the last.
        margin_(task.system.structure.has_integral ? 1e-2 : 1e-3),
        accuracy_{std::clamp(tolerance * margin_, finest_, 1e-7)} {}

  Verified solve() {
    Attempt answer = search(task_, basis_, accuracy_);
    const int other_solutions = answer.other_solutions;
    std::optional<Round> best;
    for (int rounds = 0, rescans = 0;;
         answer = solve_from(task_, basis_, accuracy_, answer.solution)) {
      const Round round = check(answer);
      if (!round.check.resolved()) {
        if (best) break;
        return declined(task_, std::move(answer), explain_failure(task_, round.check));
      }
      const std::vector<double> missed =
          missed_features(task_, round.check.solution, std::clamp(tolerance_ / 30, 1e-10, 1e-7));
      if (missed.empty()) {
        if (!best || round.estimate < best->estimate) best = round;
        if (round.estimate <= tolerance_ / 2 || ++rounds > 3) break;
        accuracy_.tolerance =
            std::max(finest_, accuracy_.tolerance *
                                  std::clamp(0.01 * tolerance_ / round.estimate, 0.01, 0.1));
        accuracy_.local = true;
      } else {
        if (++rescans > 5) return declined(task_, std::move(answer), out_of_effort(task_.effort));
        task_.add_breaks(missed);
        best.reset();
      }
      if (round.estimate > tolerance_ / 2)
        accuracy_.quadrature_panels = std::min(4 * accuracy_.quadrature_panels, 256);
    }
    task_.effort.most_work *= 1.5;  // the last checks must not fail for want of it
    best->answer.other_solutions = other_solutions;
    return conclude(task_, fine_, best->accuracy, std::move(best->answer), std::move(best->check),
                    best->estimate, tolerance_);
  }

 private:
  struct Round {
    Attempt answer, check;
    Accuracy accuracy;
    double estimate;
  };

  [[nodiscard]] Round check(const Attempt& answer) const {
    const Accuracy finer{std::max(accuracy_.tolerance * margin_, 5e-15), accuracy_.local, 17,
                         accuracy_.quadrature_panels * 2};
    Round round{answer,
                answer.resolved() ? solve_from(task_, fine_, finer, answer.solution) : answer,
                finer, HUGE_VAL};
    if (round.check.resolved())
      round.estimate =
          estimate_error(distance(answer.solution, round.check.solution), round.check.unresolved);
    return round;
  }

  Task& task_;
  Basis basis_;
  Basis fine_;
  double tolerance_;
  double finest_;
  double margin_;  // the answer is this much finer than asked, and the check than the answer
  Accuracy accuracy_;
};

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
                                                : Piecewise(task, seed, tolerance).solve();
      next.first_condition = first;
      if (first == 0 || next.check) result = std::move(next);
    }
  } catch (const Exhausted&) {
    result.verdict = out_of_effort(effort);
  }
  return result;
}

}  // namespace emden
