#include "solvers/discretisation/square_problem.hpp"

#include <algorithm>
#include <numeric>

namespace emden {

SquareProblem::SquareProblem(const CompiledSystem& whole, std::size_t first, WorkBudget& spent)
    : compiled(whole), system(whole.system), layout(whole.layout), budget(spent) {
  const Structure& structure = system.structure;
  const std::size_t count = system.conditions.size();
  for (int k = 0; k < layout.states; ++k)
    conditions.push_back(static_cast<int>((first + k) % count));
  std::ranges::copy_if(structure.condition_probes, std::back_inserter(probes),
                       [&](const auto& probe) {
                         return (probe.condition + count - first) % count < conditions.size();
                       });
  const double x = probes.empty() ? system.axis().left : probes[0].x;
  const bool one_point =
      structure.point_conditions &&
      std::ranges::all_of(probes, [&](const auto& probe) { return probe.x == x; });
  const bool has_memory = structure.looks_back || structure.moving || structure.has_integral;
  if (structure.advanced || !one_point || structure.looks_ahead ||
      (x != system.axis().left && has_memory))
    return;
  origin = x;

  std::vector<double> states(layout.states);
  start_errors.assign(layout.states, -1);
  for (const int condition : conditions) {
    const auto& pin = compiled.pins[condition];
    if (!pin || start_errors[pin->state] >= 0) return;
    states[pin->state] = pin->value;
    start_errors[pin->state] = pin->error;
  }
  start = std::move(states);
}

}  // namespace emden
