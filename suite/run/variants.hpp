#pragma once

#include <map>
#include <string>
#include <vector>

#include "suite/problem/problem.hpp"
#include "suite/run/plan.hpp"

namespace emden {

/// A problem of a study, not yet scored.
struct ProblemVariant {
  StudyProblem entry;
  Problem problem;
};

// A plan's problems and solvers, in order and each once, with its sweeps applied.
[[nodiscard]] std::vector<ProblemVariant> problem_variants(const StudyPlan& plan,
                                                           std::size_t solver_count);
[[nodiscard]] std::vector<StudySolver> solver_variants(const StudyPlan& plan,
                                                       const StageTable& stages);

/// A choice of one value from each of several sweeps, by the name that was swept.
using Choice = std::map<std::string, Typed>;

/// `fixed` with each combination of the sweeps' values, the last sweep varying fastest. A sweep
/// over a name in `fixed` is left out.
[[nodiscard]] std::vector<Choice> combinations(const Choice& fixed,
                                               const std::vector<Sweep>& sweeps);
/// How many those are. Throws InputError past `most_series`.
[[nodiscard]] std::size_t combination_count(const Choice& fixed, const std::vector<Sweep>& sweeps);

[[nodiscard]] bool is_setting(const std::string& name);

/// Throws InputError if `runs` runs of so many pairs of a problem and a solver are too many.
void check_size(std::size_t pairs, int runs, const Typed& cause);

}  // namespace emden
