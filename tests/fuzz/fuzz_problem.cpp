#include <cstdint>

#include "solvers/whole/whole_solver.hpp"
#include "suite/core/error.hpp"

// Any file is refused with an InputError, or read and handed to the solver.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    const emden::Problem problem = emden::parse_problem({data, size}, "fuzz.yaml");
    if (problem.answer->has_exact(0)) (void)problem.answer->exact(0, {&problem.left, 1});
    (void)emden::solve_auto(problem, {1e-3, emden::Seed{1}, std::nullopt, 40});
  } catch (const emden::InputError&) {
    return 0;
  }
  return 0;
}
