// Stands in for solvers/whole until that module exists.
#include "solvers/whole/whole_solver.hpp"
#include "suite/core/error.hpp"

#ifdef EMDEN_WHOLE_PENDING
namespace emden {
WholeResult solve_auto(const Problem&, const WholeOptions&) { throw InputError("not built yet"); }
WholeResult solve_chebyshev(const Problem&, const WholeOptions&) {
  throw InputError("not built yet");
}
}  // namespace emden
#endif
