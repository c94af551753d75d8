#include "solvers/whole/task.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace emden {
namespace {

// A kink comes back one delay later. It is smoother each time, unless the equation is neutral.
void add_delayed_kinks(Task& task) {
  const System& system = task.system;
  bool neutral = false;
  for (const Formula& equation : system.relaxed) {
    for (const Formula::Input& input : equation.inputs) {
      const Node node = system.graph[input.leaf];
      neutral |= node.op == Op::probe && node.order == system.structure.orders[node.unknown] &&
                 system.graph[node.a].op != Op::variable;
    }
  }
  std::vector<double> kinks(task.breaks.begin(), task.breaks.end() - 1);
  int searches = 1000;
  for (int generation = 0; !kinks.empty() && (neutral || generation < 8); ++generation) {
    const std::vector<double> before = task.breaks;
    for (const double kink : kinks)
      for (const NodeId delay : system.structure.delays)
        if (searches-- > 0)
          task.add_breaks(
              crossings(system.graph, delay, kink, {&kink, 1}, system.left, system.right));
    kinks.clear();
    std::ranges::set_difference(task.breaks, before, std::back_inserter(kinks));
  }
}

}  // namespace

std::size_t conditions_needed(const System& system) {
  return std::reduce(system.structure.orders.begin(), system.structure.orders.end());
}

Task::Task(const System& whole, std::size_t first, Effort& spent)
    : system(whole), effort(spent), breaks{whole.left, whole.right} {
  const Structure& structure = system.structure;
  for (std::size_t k = 0; k < conditions_needed(system); ++k) {
    const int index = static_cast<int>((first + k) % system.conditions.size());
    conditions.push_back(system.conditions[index]);
    std::ranges::copy_if(structure.condition_probes, std::back_inserter(probes),
                         [&](const auto& probe) { return probe.condition == index; });
  }
  if (structure.advanced) return;
  for (const Formula& equation : system.relaxed)
    add_breaks(critical_points(system.graph, equation.value, {&system.left, 1}, system.left,
                               system.right));
  add_delayed_kinks(*this);

  const double start = probes.empty() ? system.left : probes[0].x;
  const bool one_point =
      structure.point_conditions &&
      std::ranges::all_of(probes, [&](const auto& probe) { return probe.x == start; });
  if (one_point && !structure.looks_ahead &&
      (start == system.left || !(structure.looks_back || structure.moving)))
    origin = start;
}

int Task::conditioned_order(int unknown, double x) const {
  int order = -1;
  for (const auto& probe : probes)
    if (probe.unknown == unknown && probe.x == x) order = std::max(order, probe.order);
  return order;
}

void Task::add_breaks(std::span<const double> points) {
  for (const double x : points) {
    const auto next = std::ranges::upper_bound(breaks, x);
    if (next == breaks.begin() || next == breaks.end()) continue;
    if (std::min(*next - x, x - next[-1]) > std::max(1e-13 * system.length(), narrowest(system, x)))
      breaks.insert(next, x);
  }
}

double narrowest(const System& system, double x) {
  // The highest derivative scales as width^-order, which must not overflow.
  const int order = std::max(2, std::ranges::max(system.structure.orders));
  return std::max(2e-13 * std::abs(x),
                  std::min(system.length(), 1.0) * std::pow(10, -200.0 / order));
}

std::vector<double> mesh_of(const Solution& solution) {
  std::vector<double> mesh;
  for (const Piece& piece : solution.pieces[0]) {
    if (mesh.empty()) mesh.push_back(piece.left);
    mesh.push_back(piece.right);
  }
  return mesh;
}

void pad_unsolved(const System& system, Solution& solution) {
  const auto unsolved = [](double left, double right) {
    return Piece{left, right, left, right - left, {std::nan("")}, {}};
  };
  solution.variable = system.variable;
  solution.unknowns = system.unknowns;
  solution.pieces.resize(system.unknowns.size());
  for (std::vector<Piece>& pieces : solution.pieces) {
    if (pieces.empty()) pieces.push_back(unsolved(system.left, system.right));
    if (pieces.front().left > system.left)
      pieces.insert(pieces.begin(), unsolved(system.left, pieces.front().left));
    if (pieces.back().right < system.right)
      pieces.push_back(unsolved(pieces.back().right, system.right));
  }
}

}  // namespace emden
