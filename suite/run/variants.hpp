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
/// over a name in `fixed` is left out. Throws InputError past `most_series`.
[[nodiscard]] std::vector<Choice> combinations(const Choice& fixed,
                                               const std::vector<Sweep>& sweeps);

[[nodiscard]] bool is_setting(const std::string& name);

/// Throws InputError if a study with `count` problems, solvers or pairs would be too large.
void check_series_count(std::size_t count, const Typed& cause);

}  // namespace emden
