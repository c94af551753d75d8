#include "suite/solve/tabulate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "problems/files/problem_file.hpp"
#include "solvers/branches/continued.hpp"
#include "solvers/classical.hpp"
#include "solvers/collocation/piecewise_form.hpp"
#include "solvers/numbers/numbers.hpp"
#include "suite/solve/as_written.hpp"
#include "suite/solve/solution_view.hpp"

namespace emden {
namespace {

struct SolvedRow {
  std::shared_ptr<const System> system;
  CheckedSolution answer;
};
// The last few rows that differ in one parameter alone.
using Lead = std::deque<std::shared_ptr<const SolvedRow>>;

class Tabulation {
 public:
  Tabulation(const Problem& problem, const std::vector<ParameterList>& lists,
             const SolveOptions& options, const StageTable& stages)
      : problem_(problem),
        lists_(lists),
        options_(options),
        stages_(stages),
        file_(problem.text, problem.file_name),
        choice_(options.solver, stages),
        leads_(lists.size()) {
    if (lists.empty()) throw InputError("a table needs a parameter with a list of values");
    if (problem.time)
      throw InputError("a table is for an equation in one variable",
                       "Solve for one value at a time.");
    if (options.lists_solutions)
      throw InputError("a table keeps to one solution", "Choose it with a 'guess'.");
    for (const ParameterList& list : lists) {
      const int number = file_.parameter_number(list.name);
      if (std::ranges::count(numbers_, number) > 0)
        throw InputError(fmt::format("'{}' is given twice", list.name));
      numbers_.push_back(number);
      count_ *= list.values.size();
      if (count_ == 0 || count_ > max_parameter_rows)
        throw InputError(fmt::format("a table must have from 1 to {} rows", max_parameter_rows));
    }
  }

  ParameterTable run() {
    const Stopwatch stopwatch;
    ParameterTable table{problem_.name, {}, {}};
    for (const int number : numbers_)
      table.parameters.push_back(problem_.system->statement->parameters[number].name);
    for (std::size_t row = 0; row < count_; ++row) {
      if (options_.watch) options_.watch(static_cast<double>(row) / static_cast<double>(count_), 0);
      std::vector<double> values(lists_.size());
      std::size_t moved = lists_.size();  // the last list that is not at its start
      for (std::size_t k = lists_.size(), rest = row; k-- > 0; rest /= lists_[k].values.size()) {
        values[k] = lists_[k].values[rest % lists_[k].values.size()];
        if (moved == lists_.size() && rest % lists_[k].values.size() > 0) moved = k;
      }
      Assignments assignments;
      for (std::size_t k = 0; k < values.size(); ++k)
        assignments.emplace_back(numbers_[k], values[k]);
      SolveResult result = solve_row(problem_at(assignments), row == 0 ? 0 : moved, row);
      if (result.numbers.empty())
        result.numbers = largest_magnitudes(result.solution, result.errors);
      if (!result.verdict.solved && result.verdict.status != Status::fewer_eigenvalues) {
        result.numbers.clear();
        result.modes.clear();
      }
      table.rows.push_back({std::move(values), std::move(result)});
    }
    table.cpu_seconds = stopwatch.elapsed().cpu_seconds;
    return table;
  }

 private:
  [[nodiscard]] Problem problem_at(const Assignments& assignments) const try {
    return file_.problem(problem_.replaced, assignments);
  } catch (const InputError& fault) {
    std::string row;
    for (std::size_t k = 0; k < lists_.size(); ++k)
      row += fmt::format("{}{} = {}", k > 0 ? ", " : "", lists_[k].name, assignments[k].second);
    throw InputError("the table has no problem at " + row, fault.what());
  }

  // A row whose way leads through one that lies off the branch is off it too.
  CheckedSolution answer_for(const System& system, std::size_t moved, double tolerance,
                             WorkBudget& budget) const {
    std::vector<SolvedSystem> earlier;
    for (const auto& one : leads_[moved]) earlier.push_back({one->system.get(), &one->answer});
    if (!earlier.empty()) return continued(system, numbers_[moved], earlier, tolerance, budget);
    if (last_ && (last_->answer.finding.status == Status::turns_back ||
                  last_->answer.finding.status == Status::branch_lost))
      return {piecewise_form(system, {}), last_->answer.finding};
    return std::move(solve_for_numbers(system, tolerance, budget)[0]);
  }

  SolveResult solve_row(const Problem& problem, std::size_t moved, std::size_t row) {
    SolveOptions options = options_;
    if (options_.watch)
      options.watch = [&](double, double) {
        options_.watch(static_cast<double>(row) / static_cast<double>(count_), 0);
      };
    const System& system = *problem.system;
    const SolverSettings settings = choice_.solver()->takes("tolerance")
                                        ? settings_for(problem, choice_, options)
                                        : SolverSettings();
    if (!choice_.solver()->takes("tolerance") || settings.neurons || system.statement->eigenvalue ||
        !system.statement->data.empty())
      return solve_unscored(problem, options, stages_);

    choice_.solver()->check(system, settings);
    WorkBudget budget = work_budget(allowance_for(options));
    const Stopwatch stopwatch;
    const auto solved = std::make_shared<const SolvedRow>(
        SolvedRow{problem.system, answer_for(system, moved, settings.tolerance, budget)});
    last_ = solved;
    for (std::size_t k = moved; k < leads_.size(); ++k) {
      if (k > moved) leads_[k].clear();
      if (!solved->answer.errors.empty()) leads_[k].push_back(solved);
      if (leads_[k].size() > 3) leads_[k].pop_front();
    }
    SolveResult result;
    result.problem = problem.name;
    result.solver = choice_.label();
    result.seed = options.seed;
    result.free_constants = problem.free.size();
    result.seconds = stopwatch.elapsed().wall_seconds;
    result.cpu_seconds = stopwatch.elapsed().cpu_seconds;
    result.loss = std::nan("");
    result.evaluations = budget.evaluations.spent();
    result.network = settings.network();
    result.take(as_written(in_words(solved->answer, system), system));
    return result;
  }

  const Problem& problem_;
  const std::vector<ParameterList>& lists_;
  const SolveOptions& options_;
  const StageTable& stages_;
  ProblemFile file_;
  SolverChoice choice_;
  std::vector<int> numbers_;  // of the parameters
  std::size_t count_ = 1;
  std::vector<Lead> leads_;  // for each list
  std::shared_ptr<const SolvedRow> last_;
};

}  // namespace

bool ParameterTable::solved() const {
  return std::ranges::all_of(rows, [](const Row& row) { return row.result.verdict.solved; });
}

double ParameterTable::estimated_error() const {
  double worst = 0;
  for (const Row& row : rows) worst = std::max(worst, row.result.verdict.estimated_error);
  return worst;
}

ParameterTable tabulate(const Problem& problem, const std::vector<ParameterList>& lists,
                        const SolveOptions& options, const StageTable& stages) {
  return Tabulation(problem, lists, options, stages).run();
}

}  // namespace emden
