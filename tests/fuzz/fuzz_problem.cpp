#include <cstdint>

#include "core/error.hpp"
#include "problems/files/known_solution.hpp"
#include "problems/files/problem.hpp"
#include "suite/solve/solve.hpp"

// Any file is refused with an InputError, or read and handed to the solver.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    const emden::Problem problem = emden::parse_problem({data, size}, "fuzz.yaml");
    if (problem.known_solution->has_exact(0) && !problem.time)
      (void)problem.known_solution->exact(0, {&problem.system->axis().left, 1});
    // Numbers take several solves.
    const std::int64_t budget = problem.system->statement->is_open() ? 400 : 40;
    (void)emden::solve_unscored(problem, {.tolerance = 1e-3, .budget = budget, .effort = 0.02});
  } catch (const emden::InputError&) {
    return 0;
  }
  return 0;
}
