#include "solvers/verdict/error_estimate.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/analytic.hpp"
#include "solvers/collocation/defect_checks.hpp"
#include "solvers/collocation/distance.hpp"
#include "solvers/collocation/search.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

// Points on each piece.
constexpr int network_points = 20;
constexpr int series_points = 16;
constexpr int check_points_a_piece = 26;

// For an answer at `distance` from a check that is itself off by `check_error`.
// The margin covers the check's own error, and the peaks between the points compared.
double estimate_error(double distance, double check_error) {
  return 1.5 * distance + 2 * check_error + 1e-15;
}

CheckedSolution declined(const SquareProblem& square, Attempt attempt, Finding finding) {
  pad_unsolved(square.system, attempt.solution);
  return {std::move(attempt.solution), std::move(finding), std::nullopt};
}

CheckedSolution failed(const SquareProblem& square, Attempt attempt) {
  Finding finding = explain_failure(square, attempt);
  return declined(square, std::move(attempt), std::move(finding));
}

CheckedSolution conclude(const SquareProblem& square, const Basis& fine, const Accuracy& accuracy,
                         Attempt answer, Attempt check, double estimate, double tolerance) {
  if (auto objection = find_objection(square, fine, accuracy, check.solution, tolerance))
    return declined(square, std::move(answer), *objection);
  return {std::move(answer.solution), weigh_error(estimate, tolerance, answer.other_solutions),
          std::move(check.solution), check.unresolved};
}

CheckedSolution solve_analytic(const SquareProblem& square, std::optional<Seed> seed,
                               double tolerance) {
  Attempt check = analytic_series(square);
  if (!check.resolved() || check.unresolved > 1e-2) {
    check.outcome = Outcome::diverged;
    return failed(square, seed ? Attempt{} : std::move(check));
  }
  Attempt answer = seed ? analytic_network(square, *seed, check.solution, tolerance) : check;
  if (!answer.resolved()) return failed(square, std::move(answer));
  const double estimate =
      estimate_error(distance(answer.solution, check.solution), check.unresolved);
  return conclude(square, Basis(square.system, series_points), {tolerance}, std::move(answer),
                  std::move(check), estimate, tolerance);
}

// Tightens an answer until it agrees with its check.
class Tightening {
 public:
  Tightening(SquareProblem& square, std::optional<Seed> seed, double tolerance)
      : square_(square),
        basis_(square.system, seed ? network_points : series_points, seed),
        fine_(square.system, check_points_a_piece),
        tolerance_(tolerance),
        finest_(seed ? 1e-13 : 1e-14),
        // With integrals, each digit costs more pieces, and each piece more than the last.
        margin_(square.system.structure.has_integral ? 1e-2 : 1e-3),
        accuracy_{std::clamp(tolerance * margin_, finest_, 1e-7)} {}

  CheckedSolution solve() {
    Attempt answer = search(square_, basis_, accuracy_);
    const int other_solutions = answer.other_solutions;
    std::optional<Round> best;
    for (int rounds = 0, rescans = 0;;
         answer = solve_from(square_, basis_, accuracy_, answer.solution)) {
      const Round round = check(answer);
      if (!round.check.resolved()) {
        if (best) break;
        return declined(square_, std::move(answer), explain_failure(square_, round.check));
      }
      const std::vector<double> missed =
          missed_features(square_, round.check.solution, std::clamp(tolerance_ / 30, 1e-10, 1e-7));
      if (missed.empty()) {
        if (!best || round.estimate < best->estimate) best = round;
        if (round.estimate <= tolerance_ / 2 || ++rounds > 3) break;
        accuracy_.tolerance =
            std::max(finest_, accuracy_.tolerance *
                                  std::clamp(0.01 * tolerance_ / round.estimate, 0.01, 0.1));
        accuracy_.local = true;
      } else {
        if (++rescans > 5) return declined(square_, std::move(answer), out_of_work(square_.budget));
        add_breaks(square_.system, missed, square_.breaks);
        best.reset();
      }
      if (round.estimate > tolerance_ / 2)
        accuracy_.quadrature_panels = std::min(4 * accuracy_.quadrature_panels, 256);
    }
    square_.budget.max_work *= 1.5;  // leaves work for the checks in `conclude`
    best->answer.other_solutions = other_solutions;
    return conclude(square_, fine_, best->accuracy, std::move(best->answer), std::move(best->check),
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
                answer.resolved() ? solve_from(square_, fine_, finer, answer.solution) : answer,
                finer, HUGE_VAL};
    if (round.check.resolved())
      round.estimate =
          estimate_error(distance(answer.solution, round.check.solution), round.check.unresolved);
    return round;
  }

  SquareProblem& square_;
  Basis basis_;
  Basis fine_;
  double tolerance_;
  double finest_;
  double margin_;  // the answer is this much finer than asked, and the check than the answer
  Accuracy accuracy_;
};

}  // namespace

CheckedSolution solve_and_check(const System& system, std::optional<Seed> seed, double tolerance,
                                WorkBudget& budget) {
  CheckedSolution result;
  pad_unsolved(system, result.answer);
  if (system.conditions.size() < conditions_needed(system)) {
    result.finding = {Status::too_few_conditions};
    return result;
  }
  // Surplus conditions are left out and then checked. If those kept are dependent, try others.
  const std::size_t choices = system.conditions.size() == conditions_needed(system)
                                  ? 1
                                  : std::min<std::size_t>(system.conditions.size(), 4);
  try {
    for (std::size_t first = 0; first < choices && !result.check; ++first) {
      SquareProblem square(system, first, budget);
      CheckedSolution next = system.structure.advanced
                                 ? solve_analytic(square, seed, tolerance)
                                 : Tightening(square, seed, tolerance).solve();
      next.first_condition = first;
      if (first == 0 || next.check) result = std::move(next);
    }
  } catch (const BudgetSpent&) {
    result.finding = out_of_work(budget);
  }
  return result;
}

Finding judge_against(const CheckedSolution& known, const Solution& answer, double tolerance) {
  const Finding& own = known.finding;
  if (!known.check) return own;
  // The check is far better than the answer that it checked, unless rounding limits both.
  const double check_error =
      std::max(known.check_error, own.estimated_error / (own.status == Status::solved ? 10 : 2));
  if (check_error > 1e-2) return own;
  const int count = known.check->pieces[0].size() > 10 ? 32 : 256;
  const double gap =
      sampled_at(*known.check, check_points(answer.mesh(), mesh_of(*known.check), count))
          .errors(answer)
          .relative;
  Finding finding = weigh_error(estimate_error(gap, check_error), tolerance, own.other_solutions);
  if (finding.status != Status::solved && gap >= check_error)
    finding.status = gap > 0.5 ? Status::false_branch : Status::poor_fit;
  return finding;
}

}  // namespace emden
