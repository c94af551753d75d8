#include "solvers/collocation/square_problem.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace emden {
namespace {

bool is_implicit(const System& system, const Formula& equation) {
  const Graph& graph = system.graph;
  return std::ranges::any_of(equation.inputs, [&](const Formula::Input& input) {
    const Node node = graph[input.leaf];
    return node.op == Op::probe && node.order == system.structure.orders[node.unknown] &&
           graph[node.a].op == Op::variable &&
           std::ranges::binary_search(graph.steps(input.slope), input.leaf);
  });
}

}  // namespace

std::size_t conditions_needed(const System& system) {
  return std::reduce(system.structure.orders.begin(), system.structure.orders.end());
}

SquareProblem::SquareProblem(const System& whole, std::size_t first, WorkBudget& spent)
    : system(whole), budget(spent), breaks(foreseen_breaks(whole)) {
  const Structure& structure = system.structure;
  for (std::size_t k = 0; k < conditions_needed(system); ++k) {
    const int index = static_cast<int>((first + k) % system.conditions.size());
    conditions.push_back(system.conditions[index]);
    std::ranges::copy_if(structure.condition_probes, std::back_inserter(probes),
                         [&](const auto& probe) { return probe.condition == index; });
  }
  implicit = std::ranges::any_of(
      system.relaxed, [&](const Formula& equation) { return is_implicit(system, equation); });
  if (structure.advanced) return;

  const double start = probes.empty() ? system.axis().left : probes[0].x;
  const bool one_point =
      structure.point_conditions &&
      std::ranges::all_of(probes, [&](const auto& probe) { return probe.x == start; });
  if (one_point && !structure.looks_ahead &&
      (start == system.axis().left || !(structure.looks_back || structure.moving)))
    origin = start;
}

}  // namespace emden
