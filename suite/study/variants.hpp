#pragma once

#include <map>
#include <string>
#include <vector>

#include "problems/files/problem.hpp"
#include "solvers/solver_table.hpp"
#include "suite/study/plan.hpp"

namespace emden {

/// A problem of a study, not yet scored.
struct ProblemVariant {
  StudyProblem entry;
  Problem problem;
};

struct SolverVariant {
  StudySolver entry;
  SolverChoice choice;
};

// A plan's problems and solvers, in order and each once, with its sweeps applied.
void for_each_problem(const StudyPlan& plan, std::size_t solver_count,
                      const std::function<void(ProblemVariant)>& use);
[[nodiscard]] std::vector<SolverVariant> solver_variants(const StudyPlan& plan,
                                                         const StageTable& stages);

/// A choice of one value from each of several sweeps, by the name that was swept.
using Choice = std::map<std::string, LocatedText>;

/// Each combination of the sweeps' values, the last sweep varying fastest.
[[nodiscard]] std::vector<Choice> combinations(const std::vector<Sweep>& sweeps);
/// How many those are. Throws InputError past `max_series`.
[[nodiscard]] std::size_t combination_count(const std::vector<Sweep>& sweeps);

/// Throws InputError if `runs` runs of so many pairs of a problem and a solver are too many.
void check_size(std::size_t pairs, int runs, const LocatedText& cause);

}  // namespace emden
