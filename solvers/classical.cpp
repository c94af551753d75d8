#include "solvers/classical.hpp"

#include <algorithm>

#include "solvers/collocation/piecewise_form.hpp"
#include "solvers/fitting/fit.hpp"
#include "solvers/numbers/numbers.hpp"
#include "solvers/spectrum/spectrum.hpp"

namespace emden {

WholeAnswer solve_whole(const System& whole, double tolerance, WorkBudget& budget,
                        const Allowance& allowance) {
  if (whole.statement->eigenvalue) {
    Spectrum spectrum = lowest_modes(whole, allowance.modes, tolerance, budget);
    CheckedSolution lowest =
        spectrum.modes.empty() ? CheckedSolution{piecewise_form(whole, {}), {}} : spectrum.modes[0];
    lowest.finding = std::move(spectrum.finding);
    return {.answer = std::move(lowest), .modes = std::move(spectrum.modes)};
  }
  if (!whole.statement->data.empty()) {
    Fit fit = fit_to_data(whole, tolerance, budget);
    return {.answer = std::move(fit.answer), .fit = fit.summary};
  }
  std::vector<CheckedSolution> found =
      solve_for_numbers(whole, tolerance, budget, allowance.lists_solutions);
  WholeAnswer solved{std::move(found[0])};
  std::move(found.begin() + 1, found.end(), std::back_inserter(solved.others));
  return solved;
}

CheckedSolution solve_for_reference(const System& whole, double tolerance, WorkBudget& budget) {
  const bool is_fit = !whole.statement->data.empty();
  CheckedSolution known =
      solve_whole(whole, std::max(tolerance / 100, std::min(tolerance, is_fit ? 1e-7 : 1e-13)),
                  budget)
          .answer;
  known.finding.tolerance = tolerance;
  if (!known.errors.empty() && known.finding.estimated_error <= tolerance)
    known.finding.status = Status::solved;
  return known;
}

WorkBudget work_budget(const Allowance& allowance) {
  constexpr double max_work = 1.5e10;  // about five seconds on a current core
  constexpr double max_numbers = 3e7;  // 240 MB
  return {Budget(allowance.evaluations.value_or(INT64_MAX), allowance.cancel),
          max_work * allowance.effort, max_numbers * std::max(1.0, allowance.effort),
          allowance.watch};
}

Judged in_words(CheckedSolution checked, const System& system) {
  return {Solution(std::move(checked.answer)), put_in_words(checked.finding, system),
          std::move(checked.errors), std::move(checked.numbers)};
}

}  // namespace emden
