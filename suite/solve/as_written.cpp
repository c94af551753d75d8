#include "suite/solve/as_written.hpp"

#include "solvers/numbers/coordinates.hpp"

namespace emden {

Judged as_written(Judged posed, const System& system) {
  for (NamedNumber& number : posed.numbers)
    if (posed.verdict.solved) number.round_to_zero();
  if (system.posing.sought.empty()) return posed;
  // An iterate may have no domain.
  const AxisMap map = written_map(system, constants_in(system, posed.solution))
                          .value_or(written_map(system, {}).value_or(AxisMap{}));
  posed.errors = written_errors(system, posed.solution, posed.errors);
  posed.solution = posed.solution.part(system.functions(), map);
  return posed;
}

}  // namespace emden
