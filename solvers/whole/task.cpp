#include "solvers/whole/task.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace emden {
namespace {

// The bump is a step, which excites modes of any frequency, between these shares of the domain.
constexpr std::array<double, 2> bump_ends{0.2718, 0.6931};

// Memory would carry a step's kinks on, so there the bump is smooth.
bool wants_smooth_bump(const System& system) {
  return system.structure.looks_back || system.structure.looks_ahead || system.structure.moving ||
         system.structure.has_integral;
}

bool is_implicit(const System& system, const Formula& equation) {
  const Graph& graph = system.graph;
  return std::ranges::any_of(equation.inputs, [&](const Formula::Input& input) {
    const Node node = graph[input.leaf];
    return node.op == Op::probe && node.order == system.structure.orders[node.unknown] &&
           graph[node.a].op == Op::variable &&
           std::ranges::binary_search(graph.steps(input.slope), input.leaf);
  });
}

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
  implicit = std::ranges::any_of(
      system.relaxed, [&](const Formula& equation) { return is_implicit(system, equation); });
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

double Task::importance(int unknown, int order, double left, double right) const {
  const auto conditioned = [&](double x) {
    return std::ranges::any_of(probes, [&](const auto& probe) {
      return probe.unknown == unknown && probe.x == x && probe.order >= order;
    });
  };
  const double share = (right - left) / system.length();
  // Under a fractional derivative, an error in y' fades, and does not add up in y.
  if (system.structure.has_integral) return std::max(share, conditioned(system.left) ? 1e-4 : 0);
  // At an end of the domain, a derivative that no condition takes may be unbounded.
  const bool free_end =
      (left == system.left && !conditioned(left)) || (right == system.right && !conditioned(right));
  return free_end && share < 2e-4 ? 0 : 1;
}

void Task::add_breaks(std::span<const double> points) {
  for (const double x : points) {
    const auto next = std::ranges::upper_bound(breaks, x);
    if (next == breaks.begin() || next == breaks.end()) continue;
    if (std::min(*next - x, x - next[-1]) > std::max(1e-13 * system.length(), narrowest(system, x)))
      breaks.insert(next, x);
  }
}

void Task::disturb(std::vector<double> sizes) {
  disturbance = std::move(sizes);
  if (wants_smooth_bump(system)) return;
  for (const double share : bump_ends)
    add_breaks(std::array{system.left + share * system.length()});
}

// It vanishes at the ends, which may be singular, and has no symmetry to hide behind.
double Task::bump(double x) const {
  const double s = (x - system.left) / system.length();
  if (wants_smooth_bump(system)) return std::pow(4 * s * (1 - s), 3) * (0.3 + s);
  return s > bump_ends[0] && s < bump_ends[1] ? 0.3 + s : 0;
}

double narrowest(const System& system, double x) {
  // The highest derivative scales as width^-order, which must not overflow.
  const int order = std::max(2, std::ranges::max(system.structure.orders));
  return std::max(2e-13 * std::abs(x),
                  std::min(system.length(), 1.0) * std::pow(10, -200.0 / order));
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
