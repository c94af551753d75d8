#pragma once

#include <span>
#include <string>

#include "app/cli/solution_output.hpp"
#include "suite/solve/follow.hpp"
#include "suite/solve/tabulate.hpp"

namespace emden {

// What `solve` and `follow` print for people.

/// The problem as it was understood. The parameters that are `varied` are left out.
[[nodiscard]] std::string problem_text(const Problem& problem,
                                       std::span<const std::string> varied = {});
/// "Solved: ..." or "NOT SOLVED: ...", and any advice.
[[nodiscard]] std::string verdict_text(const Verdict& verdict);
[[nodiscard]] std::string result_text(const Problem& problem, const SolveResult& result,
                                      const SolutionOutput& output);
[[nodiscard]] std::string table_text(const Problem& problem, const ParameterTable& table);

/// `range` is the length of the parameter's interval.
[[nodiscard]] std::string branch_text(const Problem& problem, const FollowResult& branch,
                                      double range);

/// The modes of an eigenproblem, or else the one answer.
[[nodiscard]] std::vector<Judged> answers_of(const SolveResult& result);

}  // namespace emden
