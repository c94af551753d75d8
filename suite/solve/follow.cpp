#include "suite/solve/follow.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problems/files/problem_file.hpp"
#include "solvers/branches/branch.hpp"
#include "solvers/classical.hpp"
#include "solvers/collocation_solver.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/numbers/numbers.hpp"
#include "suite/solve/as_written.hpp"
#include "suite/solve/solution_view.hpp"

namespace emden {
namespace {

// A branch is many solves.
constexpr double branch_effort = 4;

void require_followable(const Problem& problem, int parameter, const FollowOptions& options) {
  const Statement& statement = *problem.system->statement;
  if (problem.time) throw InputError("emden follows branches of equations in one variable");
  if (statement.eigenvalue || !statement.data.empty())
    throw InputError("an eigenproblem or a fit has no branch to follow",
                     "Make a table with 'emden solve --set NAME=A,B,C'.");
  if (std::ranges::count(statement.free, parameter) > 0)
    throw InputError(fmt::format("{} is a free constant, and cannot be varied", options.parameter),
                     "Move it to 'parameters'.");
  if (!std::isfinite(options.to - options.from) || options.from == options.to)
    throw InputError("the interval needs two different, finite ends");
  if (options.folds.value_or(1) < 1) throw InputError("the folds must be 1 or more");
  if (!(options.effort > 0)) throw InputError("the effort must be a positive number");
  require_tolerance(options.tolerance);
}

FollowResult::Point written_point(Branch::Point point, const System& system, double tolerance) {
  const auto index = std::ssize(system.posing.sought) - 1;
  NamedNumber parameter = point.answer.numbers[index];
  // A number may pass 0 at a fold, as the wall stress does where a flow separates.
  for (NamedNumber& number : point.answer.numbers)
    if (point.is_fold || relative_error(number, tolerance) <= tolerance) number.round_to_zero();
  if (point.is_fold) parameter = point.answer.numbers[index];
  Judged answer = as_written({Solution(std::move(point.answer.answer)),
                              {},
                              std::move(point.answer.errors),
                              std::move(point.answer.numbers)},
                             system);
  answer.numbers.erase(answer.numbers.begin() + index);
  if (answer.numbers.empty()) answer.numbers = largest_magnitudes(answer.solution, answer.errors);
  return {std::move(parameter), point.is_fold, std::move(answer.solution),
          std::move(answer.numbers)};
}

}  // namespace

std::vector<double> FollowResult::folds() const {
  std::vector<double> values;
  for (const Point& point : points)
    if (point.is_fold) values.push_back(point.parameter.value);
  return values;
}

FollowResult follow(const Problem& problem, const FollowOptions& options) {
  const ProblemFile file(problem.text, problem.file_name);
  const int parameter = file.parameter_number(options.parameter);
  require_followable(problem, parameter, options);
  const Problem first = file.problem(problem.replaced, {{parameter, options.from}});
  const System& system = *first.system;
  collocation_solver("auto")->check(system, {.tolerance = options.tolerance});

  const Stopwatch stopwatch;
  WorkBudget budget = work_budget(
      {.cancel = options.cancel, .effort = branch_effort * options.effort, .watch = options.watch});
  FollowResult result{
      problem.name, system.statement->parameters[parameter].name, {}, BranchEnd::lost, {}};
  const CheckedSolution start = budget.with_share(budget.max_work / branch_effort, [&] {
    return std::move(solve_for_numbers(system, options.tolerance, budget)[0]);
  });
  if (start.errors.empty() || start.finding.status == Status::undefined_output) {
    result.verdict = put_in_words(start.finding, system);
    result.verdict.reason =
        fmt::format("at {} = {}, {}", result.parameter, options.from, result.verdict.reason);
  } else {
    Branch branch = follow_branch(system, start, {parameter, options.to, options.folds},
                                  options.tolerance, budget);
    result.verdict = put_in_words(branch.finding, branch.system);
    if (branch.finding.status == Status::branch_lost &&
        branch.cause.status != Status::not_converged)
      result.verdict.reason += ": " + put_in_words(branch.cause, branch.system).reason;
    result.end = branch.end;
    for (Branch::Point& point : branch.points)
      result.points.push_back(written_point(std::move(point), branch.system, options.tolerance));
  }
  result.cpu_seconds = stopwatch.elapsed().cpu_seconds;
  return result;
}

}  // namespace emden
