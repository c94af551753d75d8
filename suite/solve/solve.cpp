#include "suite/solve/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "problems/files/known_solution.hpp"
#include "solvers/collocation_solver.hpp"
#include "solvers/models/model.hpp"
#include "solvers/models/papers_loss.hpp"
#include "solvers/solver_table.hpp"
#include "solvers/spectrum/spectrum.hpp"
#include "solvers/units.hpp"
#include "suite/scoring/scorer.hpp"
#include "suite/solve/as_written.hpp"

namespace emden {
namespace {

// The options are the label's settings by another name, but that a chain's answer is judged by a
// tolerance too.
SolverSettings settings_with(SolverChoice choice, const SolveOptions& options) {
  if (options.activation) choice.set({"activation", *options.activation});
  if (options.neurons) choice.set({"neurons", std::to_string(*options.neurons)});
  if (options.points) choice.set({"points", std::to_string(*options.points)});
  require_tolerance(options.tolerance);
  SolverSettings settings = choice.settings();
  if (!choice.is_set("tolerance")) {
    settings.tolerance = options.tolerance;
  } else if (options.tolerance != SolveOptions().tolerance) {
    throw InputError("'tolerance' is given twice", "Keep one.");
  }
  return settings;
}

Judged judged(SolverResult& found, const System& system, double tolerance,
              const Allowance& allowance) {
  if (found.verdict)
    return {found.solution, std::move(*found.verdict), std::move(found.errors),
            std::move(found.numbers)};
  if (found.failure.empty()) return judge(system, found.solution, tolerance, allowance);
  const Status status = found.evaluations == 0 && found.stop == "budget"
                            ? Status::out_of_evaluations
                            : Status::solver_failed;
  return {found.solution, put_in_words({.status = status, .failure = found.failure}, system), {}};
}

std::string explain_discrepancy(const Problem& problem, const Verdict& verdict) {
  if (problem.known_solution->contradicts(*problem.system))
    return "The file's 'exact' does not meet its equations and conditions.";
  if (verdict.other_solutions > 0) return "It may be another of the problem's solutions.";
  return "Either it is wrong, or the problem has several solutions, or this answer is wrong. Rely "
         "on neither until you know which.";
}

}  // namespace

void SolveResult::take(Judged answer) {
  solution = std::move(answer.solution);
  verdict = std::move(answer.verdict);
  errors = std::move(answer.errors);
  numbers = std::move(answer.numbers);
}

const NamedNumber& SolveResult::number(const std::string& name) const {
  std::vector<std::string> names;
  for (const NamedNumber& one : numbers) {
    if (one.name == name) return one;
    names.push_back(one.name);
  }
  throw InputError(fmt::format("the result has no number '{}'", name),
                   names.empty() ? "It has none." : suggest(name, names));
}

std::vector<double> SolveResult::eigenvalues() const {
  std::vector<double> values;
  for (const Judged& mode : modes) values.push_back(mode.numbers[0].value);
  return values;
}

Allowance allowance_for(const SolveOptions& options) {
  return {options.budget,          options.cancel, options.effort,           options.watch,
          options.lists_solutions, options.times,  options.modes.value_or(1)};
}

SolverSettings settings_for(const Problem& problem, const SolverChoice& choice,
                            const SolveOptions& options) {
  const System& system = *problem.system;
  SolverSettings settings = settings_with(choice, options);
  if (choice.solver()->takes("scaling")) require_trainable(system);
  settings.usual_network = problem.network;
  // A classical answer's loss is just the papers' own.
  settings.usual_network = choice.solver()->takes("scaling")
                               ? with_units(settings.network(), system)
                               : problem.network.as_in_papers();
  if (!(options.effort > 0)) throw InputError("the effort must be a positive number");
  if (options.lists_solutions && (!choice.solver()->takes("tolerance") || settings.neurons))
    throw InputError("only the classical solver lists a problem's solutions",
                     "Use 'auto', without 'neurons'.");

  if (options.lists_solutions && system.evolves())
    throw InputError("emden looks for other solutions only of ordinary equations");
  if (!options.times.empty() && !system.evolves())
    throw InputError("times are for an equation in two variables, and this has one");

  if (options.lists_solutions && (!problem.eigenvalue.empty() || !system.statement->data.empty()))
    throw InputError("emden lists no other solutions of an eigenproblem or a fit");
  if (options.modes && problem.eigenvalue.empty())
    throw InputError("modes are for an eigenproblem",
                     "Name its eigenvalue, as in 'eigenvalue: lambda'.");
  if (options.modes.value_or(1) < 1 || options.modes > max_modes)
    throw InputError(fmt::format("the modes must be from 1 to {}", max_modes));
  return settings;
}

SolveResult solve_unscored(const Problem& problem, const SolveOptions& options,
                           const StageTable& stages) {
  const System& system = *problem.system;
  const SolverChoice choice(options.solver, stages);
  const SolverSettings settings = settings_for(problem, choice, options);
  SolveResult result;
  result.problem = problem.name;
  result.solver = choice.label();
  result.seed = options.seed;
  const Stopwatch stopwatch;
  const Allowance allowance = allowance_for(options);
  SolverResult found = choice.solver()->solve(system, settings, allowance, Seed{options.seed});
  result.take(as_written(judged(found, system, settings.tolerance, allowance), system));
  for (Judged& other : found.others) result.others.push_back(as_written(std::move(other), system));
  for (Judged& mode : found.modes) result.modes.push_back(as_written(std::move(mode), system));
  const Elapsed time = stopwatch.elapsed();
  result.seconds = time.wall_seconds;
  result.cpu_seconds = time.cpu_seconds;
  result.free_constants = problem.free.size();
  result.is_spectrum = !problem.eigenvalue.empty();
  result.fit = found.fit;
  result.loss = found.training ? found.training->loss : std::nan("");
  result.evaluations = found.evaluations;
  result.network = settings.network();
  return result;
}

void score(const Problem& problem, SolveResult& result) {
  // A loss needs the constants, which the answer has lost by now.
  if (problem.free.empty())
    result.loss = papers_loss(*problem.system, result.solution, result.network);
  const Scorer scorer(problem);
  if (!scorer.knows_any()) return;
  const Scorer::Score found = scorer.score(result.solution);
  result.max_error = found.max_error;
  result.l2_error = found.l2_error;
  // A published table may have only four digits.
  if (result.verdict.solved && found.relative_error > std::max(1e-3, 10 * result.verdict.tolerance))
    result.discrepancy = explain_discrepancy(problem, result.verdict);
}

SolveResult solve(const Problem& problem, const SolveOptions& options, const StageTable& stages) {
  SolveResult result = solve_unscored(problem, options, stages);
  score(problem, result);
  return result;
}

}  // namespace emden
