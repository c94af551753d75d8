#include "suite/scoring/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "problems/files/known_solution.hpp"
#include "solvers/collocation_solver.hpp"
#include "suite/scoring/resolve.hpp"
#include "suite/scoring/scorer.hpp"

namespace emden {
namespace {

// A reference should be far better than what it measures, so the tightest tolerance comes first.
SolverResult verified_chebyshev(const System& system, const std::string& label) {
  const auto solver = collocation_solver("chebyshev");
  Allowance allowance;
  if (system.evolves()) allowance.times = system.time().even_points(TrueField::times);
  std::string reason;
  for (const double tolerance : {system.evolves() ? 1e-10 : 1e-11, 1e-9, 1e-6}) {
    SolverResult result = solver->solve(system, {.tolerance = tolerance}, allowance, {});
    if (result.verdict->solved) return result;
    reason = result.verdict->reason;
  }
  throw InputError(
      fmt::format("runs on '{}' cannot be scored: it has no known solution, and no Chebyshev "
                  "solution could be verified ({})",
                  label, reason),
      "Give the problem 'exact' or 'reference', or try 'emden solve' on it first.");
}

}  // namespace

Reference choose_reference(const Problem& problem, const std::string& label) {
  const Statement& statement = *problem.system->statement;
  if (!problem.is_trainable())
    throw InputError(
        fmt::format("a study cannot run on '{}': it {}", label,
                    statement.eigenvalue ? "is an eigenproblem" : "has an infinite domain"),
        "No network is trained on those. Use 'emden solve'.");
  // The constants count as unknowns, and the file knows none of them.
  if (!statement.free.empty()) return chebyshev_reference(problem, label);
  Reference reference;
  for (int unknown = 0; unknown < std::ssize(problem.unknowns); ++unknown) {
    if (problem.known_solution->has_exact(unknown)) {
      if (reference.kind.empty()) reference.kind = "exact";
    } else if (!problem.known_solution->reference(unknown).empty()) {
      reference.kind = "reference";
    }
  }
  if (reference.kind.empty()) return chebyshev_reference(problem, label);
  // A rough solve shows where a closed form in x and t needs more points.
  if (problem.time)
    reference.solution = TrueField::store(collocation_solver("chebyshev")
                                              ->solve(*problem.system, {.tolerance = 1e-4}, {}, {})
                                              .solution,
                                          false);
  return with_scoring(std::move(reference), newest_scoring, problem, label);
}

Reference chebyshev_reference(const Problem& problem, const std::string& label) {
  const SolverResult result = verified_chebyshev(*problem.system, label);
  // The estimate is relative, so it is the absolute error at a scale of 1.
  return with_scoring(
      {"chebyshev",
       problem.time ? TrueField::store(result.solution, true) : result.solution.to_json().dump(),
       result.verdict->estimated_error,
       1,
       {}},
      newest_scoring, problem, label);
}

Reference with_scoring(Reference reference, int scoring, const Problem& problem,
                       const std::string& label) {
  ScoredPoints points;
  if (scoring != first_scoring && !problem.time)
    points = resolve(TrueSolution(problem, reference.solution), problem.system->axis().left,
                     problem.system->axis().right);
  reference.scoring = scoring;
  reference.points = std::move(points.added);
  reference.gaps = std::move(points.gaps);
  const Scorer scorer(problem, reference);
  scorer.require_finite(label);
  reference.table = scorer.table();
  reference.error = reference.error / reference.scale * scorer.scale();
  reference.scale = scorer.scale();
  reference.scales = scorer.scales();
  if (std::ranges::min(reference.scales) == reference.scale) reference.scales.clear();
  return reference;
}

}  // namespace emden
