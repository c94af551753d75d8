#include "solvers/whole/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solvers/whole/compare.hpp"
#include "solvers/whole/inspect.hpp"
#include "solvers/whole/uniqueness.hpp"

namespace emden {
namespace {

Verdict no(std::string reason, std::string advice) {
  return {false, std::move(reason), std::move(advice)};
}

std::string place(const System& system, double x) {
  return fmt::format("{} = {:.7g}", system.variable, std::abs(x) < 1e-12 * system.length() ? 0 : x);
}

// Whether some unknown is still growing where the pieces end, and has far outgrown its past.
bool blows_up(const Task& task, const Attempt& attempt) {
  if (!task.origin || attempt.where == *task.origin) return false;
  const auto size = [&](int u, double share) {
    const double x = share == 0 ? attempt.where : std::lerp(attempt.where, *task.origin, share);
    return std::abs(attempt.solution.evaluate(u, {&x, 1})[0]);
  };
  for (int u = 0; u < std::ssize(attempt.solution.pieces); ++u)
    if (size(u, 0) > 1.1 * size(u, 1e-8) || size(u, 0) > 1e200) return true;
  return false;
}

}  // namespace

Verdict too_few_conditions(const System& system) {
  const std::size_t missing = conditions_needed(system) - system.conditions.size();
  return no(
      fmt::format("too few conditions: the equations need {} and have {}, which leaves a family of "
                  "solutions",
                  conditions_needed(system), system.conditions.size()),
      fmt::format("Add {} more. At a singular point, state regularity too, as in {}'({}) = 0.",
                  missing, system.unknowns[0], system.left));
}

Verdict out_of_effort(const Effort& effort) {
  if (effort.out_of_budget) return no("the budget of evaluations ran out", "Raise the budget.");
  return no("the solution could not be resolved within the limits on work and memory",
            "It may be singular, or vary too fast. Shorten the domain, loosen the tolerance, or "
            "check the conditions.");
}

Verdict explain_failure(const Task& task, const Attempt& attempt) {
  const System& system = task.system;
  const std::string where = place(system, attempt.where);
  if (task.effort.out_of_budget) return out_of_effort(task.effort);
  if (attempt.outcome == Outcome::exhausted) {
    Verdict verdict = out_of_effort(task.effort);
    if (task.origin) verdict.reason += fmt::format(": it got as far as {}", where);
    return verdict;
  }
  if (attempt.outcome == Outcome::stalled) {
    if (blows_up(task, attempt))
      return no(fmt::format("the solution blows up near {}", where),
                "End the domain before that point.");
    const bool at_condition = std::ranges::any_of(task.probes, [&](const auto& probe) {
      return std::abs(probe.x - attempt.where) < 1e-9 * system.length();
    });
    if (at_condition) {
      return no(fmt::format("no solution was found that meets the conditions at {}: the equation "
                            "is singular or has no value there",
                            where),
                "Check that the conditions do not contradict the equation. A term such as y'/x "
                "needs y'(0) = 0.");
    }
    return no(
        fmt::format("the solution cannot be continued past {}: it turns singular, or the "
                    "equation has no real value",
                    where),
        "End the domain before that point. If the equation has several branches, give a 'guess'.");
  }
  if (system.structure.advanced) {
    return no(
        "the equation has an advanced argument, so only an analytic solution would be unique, and "
        "none was found",
        "Shorten the domain, or give a 'guess'.");
  }
  if (attempt.outcome == Outcome::singular || system.structure.linear) {
    return no(
        "the equations and conditions do not fix one solution: they contradict each other, leave a "
        "family, or are too ill-conditioned",
        "Check that each condition says something new, and that no parameter sits at an "
        "eigenvalue.");
  }
  return no(
      "no solution was found: the iteration did not converge from any start, and there may be none",
      "Give a 'guess' near the solution that you expect, or check the parameters.");
}

std::optional<Verdict> find_objection(const Task& task, const Basis& basis,
                                      const Accuracy& accuracy, const Solution& solution,
                                      double tolerance) {
  const System& system = task.system;
  const double slack = std::clamp(tolerance, 1e-10, 1e-6);
  if (const auto x = negative_radicand(task, solution, slack)) {
    return no(
        fmt::format(
            "the equation takes a fractional power of a negative number from about {:.3g} on", *x),
        "End the domain before that point, or write abs(y)^p or sign(y)*abs(y)^p if that is "
        "meant.");
  }
  if (const auto x = stray_argument(task, solution, slack)) {
    return no(
        fmt::format("a state-dependent argument reaches {}, outside the domain", place(system, *x)),
        *x < system.left ? "Give a 'history'." : "Widen the domain.");
  }
  if (const auto x = branching_point(task, solution)) {
    return no(fmt::format("the solution is not unique: the equation is singular near {}, where a "
                          "family of solutions branches off",
                          place(system, *x)),
              "Move a condition to another point, or keep that point out of the domain.");
  }
  if (!task.origin && !system.structure.advanced &&
      is_in_a_family(task, basis, accuracy, solution)) {
    return no(
        "the conditions do not fix one solution: there is a family of solutions, or none, as at an "
        "eigenvalue",
        "Change a condition, or a parameter or the domain. For an eigenfunction, make the "
        "eigenvalue an unknown k with k' = 0, and add a condition.");
  }
  if (const auto index = broken_condition(task, solution, slack)) {
    return no(
        fmt::format("too many conditions: the equations need {}, and {} contradicts the others",
                    task.conditions.size(), system.condition_texts[*index]),
        "Remove or correct a condition.");
  }
  if (!task.origin && !system.structure.linear && is_zero(solution)) {
    return no(
        "the iteration ended on the trivial solution 0, and a nonlinear problem may have others",
        "Give a 'guess' with the shape and size of the solution that you want.");
  }
  return std::nullopt;
}

Verdict weigh_error(const System& system, double estimate, double tolerance, int other_solutions) {
  Verdict verdict{estimate <= tolerance, "", "", estimate};
  verdict.reason = fmt::format("the estimated error, {:.1e}, is {} the tolerance, {:g}", estimate,
                               verdict.solved ? "within" : "above", tolerance);
  if (!verdict.solved) {
    verdict.advice =
        estimate < 1e-3
            ? "Loosen the tolerance: rounding or a singularity limits the accuracy here."
            : "The problem is chaotic, ill-conditioned or not well posed. Shorten the domain, or "
              "check the conditions.";
  }
  if (system.structure.advanced)
    verdict.reason +=
        "; the equation has an advanced argument and so has many rough solutions, and this aims at "
        "the one analytic solution";
  if (other_solutions > 0) {
    verdict.reason += fmt::format(
        "; the problem has at least {} solutions, and this is the plainest that is not 0",
        other_solutions + 1);
    if (verdict.solved) verdict.advice = "Give a 'guess' to get another solution.";
  }
  return verdict;
}

}  // namespace emden
