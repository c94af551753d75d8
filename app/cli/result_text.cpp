#include "app/cli/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cli/number_tables.hpp"
#include "problems/system/system.hpp"
#include "reports/render/numbers.hpp"

namespace emden {
namespace {

// An end that is free is shown as it was written.
std::string domain_text(const Problem& problem, std::span<const std::string> varied) {
  const Statement& statement = *problem.system->statement;
  std::vector<int> open = statement.free;
  for (int i = 0; i < std::ssize(statement.parameters); ++i)
    if (std::ranges::count(varied, statement.parameters[i].name) > 0) open.push_back(i);
  const std::vector<bool> is_open = open_parameters(statement.parameters, open);
  const auto end = [&](const Expression& written, double value) {
    return find_open(written, is_open) != nullptr ? written.understood : fmt::to_string(value);
  };
  return fmt::format("[{}, {}]", end(statement.axes[0].left, problem.left),
                     end(statement.axes[0].right, problem.right));
}

std::string answer_text(std::span<const Judged> answers, bool is_spectrum,
                        const SolutionOutput& output) {
  std::string text =
      answers.size() == 1 || output.asks_for_points() ? output.table_text(answers) + '\n' : "";
  if (!answers[0].numbers.empty())
    text += to_text(is_spectrum ? mode_table(answers) : number_table(answers[0].numbers)) + '\n';
  return text;
}

}  // namespace

std::vector<Judged> answers_of(const SolveResult& result) {
  if (!result.modes.empty()) return result.modes;
  return {{result.solution, result.verdict, result.errors, result.numbers}};
}

std::string problem_text(const Problem& problem, std::span<const std::string> varied) {
  std::string text = fmt::format("{}{}{}\n", printable(problem.name),
                                 problem.title.empty() ? "" : ": ", printable(problem.title));
  for (const std::string& equation : problem.equations) text += fmt::format("  {}\n", equation);
  text += fmt::format("  for {} in {}", problem.variable, domain_text(problem, varied));
  if (const auto& time = problem.time)
    text += fmt::format(" and {} in [{}, {}]", time->variable, time->left, time->right);
  text += '\n';
  for (const std::string& condition : problem.conditions) text += fmt::format("  {}\n", condition);
  const Statement& statement = *problem.system->statement;
  for (const auto& [name, value] : problem.parameters) {
    if (std::ranges::count(varied, name) > 0) continue;
    // One that follows from others may change with them.
    const Expression& definition =
        std::ranges::find(statement.parameters, name, &Parameter::name)->definition;
    const bool follows =
        !varied.empty() &&
        std::ranges::count(definition.postfix, Symbol::Kind::parameter, &Symbol::kind) > 0;
    text += fmt::format("  where {} = {}\n", name,
                        follows ? definition.understood : fmt::to_string(value));
  }
  for (const auto& [name, value] : problem.free)
    text += fmt::format("  with {} free, from {}\n", name, value);
  for (const auto& [name, meaning] : problem.outputs)
    text += fmt::format("  giving {} = {}\n", name, meaning);
  return text;
}

std::string verdict_text(const Verdict& verdict) {
  return fmt::format("{}: {}.\n{}{}", verdict.solved ? "Solved" : "NOT SOLVED", verdict.reason,
                     verdict.advice, verdict.advice.empty() ? "" : "\n");
}

std::string result_text(const Problem& problem, const SolveResult& result,
                        const SolutionOutput& output) {
  Verdict verdict = result.verdict;
  // Without an estimate of its error, an iterate is not worth showing, unless it is just what was
  // asked for.
  const bool has_answer =
      std::isfinite(verdict.estimated_error) || verdict.status == Status::extrapolated;
  std::string text = problem_text(problem) + '\n';
  if (has_answer) text += answer_text(answers_of(result), result.is_spectrum, output);
  if (const auto& fit = result.fit; fit && has_answer)
    text += fmt::format("{} fitted to {}, with a sum of squares of {:.6g}.\n",
                        counted(fit->constants, "constant"), counted(fit->observations, "value"),
                        fit->sum_of_squares);
  if (verdict.solved && !result.others.empty()) verdict.advice.clear();
  text += verdict_text(verdict);
  if (has_answer && result.max_error && std::isfinite(*result.max_error))
    text +=
        fmt::format("The largest absolute difference from the file's known solution is {:.1e}.\n",
                    *result.max_error);
  if (!result.discrepancy.empty())
    text += fmt::format("THE TWO DISAGREE. {}\n", result.discrepancy);
  for (std::size_t k = 0; k < result.others.size(); ++k) {
    const Judged& other = result.others[k];
    std::string shown = answer_text({&other, 1}, false, output);
    shown.pop_back();
    text += fmt::format(
        "\nAnother solution, {} of {}:\n{}{}, with an estimated error of {:.1e}.\n{}", k + 1,
        result.others.size(), shown, other.verdict.solved ? "Solved" : "NOT SOLVED",
        other.verdict.estimated_error, k + 1 == result.others.size() ? "\n" : "");
  }
  return text + fmt::format("{}, seed {}: {}{} in {:.2g} s.\n", result.solver, result.seed,
                            has_answer ? result.solution.description() + ", " : "",
                            counted(result.evaluations, "evaluation"), result.seconds);
}

std::string table_text(const Problem& problem, const ParameterTable& table) {
  constexpr std::size_t most_reasons = 5;
  std::string text =
      problem_text(problem, table.parameters) + '\n' + to_text(parameter_table(table)) + '\n';
  std::vector<std::string> reasons;
  for (const ParameterTable::Row& row : table.rows) {
    const Verdict& verdict = row.result.verdict;
    if (verdict.solved && verdict.other_solutions == 0) continue;
    if (reasons.size() == most_reasons || std::ranges::count(reasons, verdict.reason) > 0) continue;
    reasons.push_back(verdict.reason);
    std::vector<std::string> values;
    for (std::size_t k = 0; k < row.values.size(); ++k)
      values.push_back(fmt::format("{} = {:g}", table.parameters[k], row.values[k]));
    text +=
        verdict.solved
            ? fmt::format("At {} the problem has other solutions too.\n", fmt::join(values, ", "))
            : fmt::format("At {}, {}", fmt::join(values, ", "), verdict_text(verdict));
  }
  if (table.solved())
    text +=
        fmt::format("Solved: the largest estimated error, {:.1e}, is within the tolerance, {:g}.\n",
                    table.estimated_error(), table.rows[0].result.verdict.tolerance);
  return text +
         fmt::format("{} in {:.2g} s.\n", counted(table.rows.size(), "row"), table.cpu_seconds);
}

std::string branch_text(const Problem& problem, const FollowResult& branch, double range) {
  std::string text = problem_text(problem, {&branch.parameter, 1}) + '\n';
  if (!branch.folds().empty()) text += to_text(branch_table(branch, true)) + '\n';
  if (!branch.points.empty()) {
    const double last = branch.points.back().parameter.value;
    text += fmt::format("From {0} = {1:g} the branch passes {2}, and {3} {0} = {4:.7g}.\n",
                        branch.parameter, branch.points[0].parameter.value,
                        branch.folds().empty() ? "no fold" : counted(branch.folds().size(), "fold"),
                        branch.end == BranchEnd::interval    ? "leaves the interval at"
                        : branch.end == BranchEnd::asymptote ? "then stays ever closer to"
                                                             : "was followed to",
                        std::abs(last) < 1e-8 * range ? 0 : last);
  }
  return text + verdict_text(branch.verdict) +
         fmt::format("{} in {:.2g} s.\n", counted(branch.points.size(), "point"),
                     branch.cpu_seconds);
}

}  // namespace emden
