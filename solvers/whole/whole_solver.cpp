#include "solvers/whole/whole_solver.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solvers/whole/compare.hpp"
#include "solvers/whole/single_network.hpp"
#include "solvers/whole/verdict.hpp"
#include "suite/core/error.hpp"

namespace emden {
namespace {

// Two or three seconds on a current core.
constexpr double most_work = 8e9;

Verified solve_checked(const Problem& problem, std::optional<Seed> seed, double tolerance,
                       Effort& effort) {
  require_tolerance(tolerance);
  return solve_verified(*problem.system, seed, tolerance, effort);
}

// The verdict on another answer to a problem that has been solved.
Verdict judge_against(const System& system, const Verified& known, const Solution& answer,
                      double tolerance) {
  if (!known.check) return known.verdict;
  // The check is far better than the answer that it checked, unless rounding limits both.
  const double check_error =
      std::max(known.check_error, known.verdict.estimated_error / (known.verdict.solved ? 10 : 2));
  if (check_error > 1e-2) return known.verdict;
  const double gap =
      Yardstick(*known.check,
                check_points(answer, *known.check, known.check->pieces[0].size() > 10 ? 32 : 256))
          .distance(answer);
  Verdict verdict =
      weigh_error(system, estimate_error(gap, check_error), tolerance, known.other_solutions);
  if (verdict.solved || gap < check_error) return verdict;
  verdict.advice = "Use 'auto' without a fixed width, or more neurons, or loosen the tolerance.";
  if (gap > 0.5)
    verdict.reason +=
        "; whatever its loss, the answer is on a false branch, trivial or unconverged";
  return verdict;
}

}  // namespace

void require_tolerance(double tolerance) {
  if (!(tolerance > 0 && tolerance < 1)) throw InputError("the tolerance must lie between 0 and 1");
}

WholeResult solve_auto(const Problem& problem, const WholeOptions& options) {
  if (options.neurons && (*options.neurons < 1 || *options.neurons > most_neurons))
    throw InputError(fmt::format("a network must have from 1 to {} neurons", most_neurons));
  Effort effort{options.budget, most_work, options.cancel};
  Verified found = solve_checked(problem, options.seed, options.tolerance, effort);
  if (options.neurons) {
    Solution network = train_single_network(problem, found, *options.neurons, options.tolerance,
                                            options.seed, effort);
    found.verdict = judge_against(*problem.system, found, network, options.tolerance);
    found.answer = std::move(network);
  }
  return {std::move(found.answer), std::move(found.verdict), effort.evaluations, effort.iterations};
}

WholeResult solve_chebyshev(const Problem& problem, const WholeOptions& options) {
  Effort effort{options.budget, most_work, options.cancel};
  Verified found = solve_checked(problem, std::nullopt, options.tolerance, effort);
  return {std::move(found.answer), std::move(found.verdict), effort.evaluations, effort.iterations};
}

Verdict judge(const Problem& problem, const Solution& answer, double tolerance) {
  Effort effort{WholeOptions().budget, most_work};
  return judge_against(*problem.system, solve_checked(problem, std::nullopt, tolerance, effort),
                       answer, tolerance);
}

}  // namespace emden
