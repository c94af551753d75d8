#include "solvers/collocation/defect_checks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "solvers/collocation/distance.hpp"
#include "solvers/collocation/piece_norms.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {
namespace {

// Relations, evaluated on a solution.
struct SampledRelations {
  SampledRelations(const SquareProblem& square, const Piecewise& solution,
                   Collocation::Groups groups, std::span<const double> x)
      : collocation(square.system, groups, x,
                    {mesh_of(solution), 16, square.system.axis().length() / 8}),
        values(collocation.residual_count()) {
    PiecewiseTrial trial(solution);
    collocation.evaluate(trial, values);
  }

  // For each value: its change if each probe changed by `size(unknown, order, row)`.
  std::vector<double> reach(const std::function<double(int, int, int)>& size) {
    std::vector<double> sums(values.size());
    for (const Sensitivity& term : collocation.linearise()) {
      for (std::size_t i = 0; i < term.slopes.size; ++i) {
        const int row = term.first_row + term.rows[i];
        if (std::isfinite(term.slopes.data[i]))
          sums[row] += std::abs(term.slopes.data[i]) * size(term.site->unknown, term.order, row);
      }
    }
    return sums;
  }

  Collocation collocation;
  std::vector<double> values;
};

// For each unknown, the largest magnitude of each derivative below its order.
std::vector<std::vector<double>> derivative_sizes(const System& system, const Piecewise& solution) {
  const std::vector<double> x = check_points(solution, solution, 8);
  std::vector<std::vector<double>> sizes(solution.pieces.size());
  const std::vector<double> own = magnitudes(solution);
  for (int u = 0; u < std::ssize(sizes); ++u) {
    double size = own[u] > 1e-100 ? 0 : 1e-9 * std::ranges::max(own);
    for (int k = 0; k < std::max(1, system.structure.orders[u]);
         ++k, size /= system.axis().length()) {
      for (const double value : solution.evaluate(u, x, k)) size = std::max(size, std::abs(value));
      sizes[u].push_back(size);
    }
  }
  return sizes;
}

// A derivative of any order, taking those from the equation's order on to vary over `length`.
double derivative_size(const std::vector<double>& sizes, int order, double length) {
  double size = sizes[std::min<std::size_t>(order, sizes.size() - 1)];
  for (auto k = std::ssize(sizes); k <= order; ++k) size /= length;
  return size;
}

// Adds the points at which an unknown passes c, where an equation holds y - c.
void add_passages(const System& system, const Formula& equation, const Piecewise& solution,
                  std::vector<double>& centres) {
  const Graph& graph = system.graph;
  std::vector<double> x;
  for (const NodeId id : equation.value_steps) {
    const Node node = graph[id];
    if ((node.op != Op::add && node.op != Op::subtract) || centres.size() >= 128) continue;
    const std::optional<double> constant =
        graph.number(node.a) ? graph.number(node.a) : graph.number(node.b);
    const Node probe = graph[graph.number(node.a) ? node.b : node.a];
    if (!constant || probe.op != Op::probe || graph[probe.a].op != Op::variable) continue;
    if (x.empty()) x = check_points(solution, solution, 8);
    const double level = node.op == Op::add ? -*constant : *constant;
    const std::vector<double> values = solution.evaluate(probe.unknown, x, probe.order);
    for (std::size_t i = 1; i < x.size() && centres.size() < 128; ++i) {
      const bool rising = values[i] > level;
      if (rising == (values[i - 1] > level)) continue;
      std::array ends{x[i - 1], x[i]};
      for (int step = 0; step < 36; ++step) {
        const double middle = (ends[0] + ends[1]) / 2;
        ends.at(rising == (solution.evaluate(probe.unknown, {&middle, 1}, probe.order)[0] > level)
                    ? 1
                    : 0) = middle;
      }
      centres.push_back(ends[0]);
    }
  }
}

// Calls `use` on parts of `x` that are small enough for any number of integrals.
void in_batches(const SquareProblem& square, std::span<const double> x,
                const std::function<void(std::size_t, std::span<const double>)>& use) {
  const std::size_t batch =
      square.system.structure.has_integral
          ? 16
          : std::clamp<std::size_t>(2'000'000 / square.system.graph.size(), 16, 512);
  for (std::size_t first = 0; first < x.size(); first += batch)
    use(first, x.subspan(first, std::min(batch, x.size() - first)));
}

}  // namespace

std::vector<double> likely_centres(const System& system) {
  std::vector<double> centres{system.axis().left, system.axis().right};
  if (system.axis().left < 0 && system.axis().right > 0) centres.push_back(0);
  for (const Formula& equation : system.relaxed)
    for (const double x : shift_points(system.graph, equation.value, {&system.axis().left, 1},
                                       system.axis().left, system.axis().right))
      if (centres.size() < 64) centres.push_back(x);
  return centres;
}

std::vector<double> missed_features(const SquareProblem& square, const Piecewise& solution,
                                    double tolerance) {
  const System& system = square.system;
  std::vector<double> x;
  std::vector<double> spacing;
  const std::vector<Piece>& pieces = solution.pieces[0];
  const auto add = [&](double point, double step) {
    // A narrow piece's own points are closer than these.
    if (point <= system.axis().left || point >= system.axis().right ||
        pieces[piece_at(pieces, point)].half < 4 * step)
      return;
    x.push_back(point);
    spacing.push_back(step);
  };
  const int count = system.structure.has_integral ? 128 : 256;
  for (int i = 0; i < count; ++i)
    add(system.axis().left + (i + 0.41) * system.axis().length() / count,
        system.axis().length() / count);
  std::vector<double> centres = likely_centres(system);
  for (const Formula& equation : system.relaxed) add_passages(system, equation, solution, centres);
  for (const double centre : centres)
    for (const double side : {-1, 1})
      for (double step = system.axis().length() / 700;
           step > std::max(1e-12 * system.axis().length(), narrowest(system, centre)); step /= 4)
        add(centre + side * step, step);

  const auto sizes = derivative_sizes(system, solution);
  std::vector<double> breaks;
  in_batches(square, x, [&](std::size_t first, std::span<const double> part) {
    SampledRelations sampled(square, solution, {system.relaxed}, part);
    const std::vector<double> reach = sampled.reach([&](int u, int order, int row) {
      return derivative_size(sizes[u], order, spacing[first + row % part.size()]);
    });
    for (std::size_t row = 0; row < reach.size(); ++row) {
      const std::size_t i = first + row % part.size();
      const Piece& piece = pieces[piece_at(pieces, x[i])];
      const double weight =
          importance(square, static_cast<int>(row / part.size()), 1, piece.left, piece.right);
      if (weight * std::abs(sampled.values[row]) > tolerance * reach[row])
        breaks.insert(breaks.end(), {x[i] - spacing[i] * 0.7, x[i] + spacing[i] * 1.1});
    }
  });
  return breaks;
}

std::optional<double> negative_radicand(const SquareProblem& square, const Piecewise& solution,
                                        double tolerance) {
  if (square.system.radicands.empty()) return std::nullopt;
  const std::vector<double> x = check_points(solution, solution, 16);
  for (const Relation& radicand : square.system.radicands) {
    std::vector<double> values;
    in_batches(square, x, [&](std::size_t, std::span<const double> part) {
      std::ranges::copy(SampledRelations(square, solution, {{&radicand, 1}}, part).values,
                        std::back_inserter(values));
    });
    double largest = 0;
    for (const double value : values)
      largest = std::isfinite(value) ? std::max(largest, value) : largest;
    const auto negative =
        std::ranges::find_if(values, [&](double value) { return value < -tolerance * largest; });
    if (negative != values.end()) return x[negative - values.begin()];
  }
  return std::nullopt;
}

std::optional<double> resting_point(const SquareProblem& square, const Piecewise& solution) {
  const System& system = square.system;
  std::vector<double> x(system.cusps.empty() ? 0 : 4001);
  for (std::size_t i = 0; i < x.size(); ++i)
    x[i] = std::lerp(system.axis().left, system.axis().right, static_cast<double>(i) / 4000);
  for (const Relation& cusp : system.cusps) {
    const std::vector<double> values = SampledRelations(square, solution, {{&cusp, 1}}, x).values;
    const double small =
        1e-6 * std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
    std::optional<std::size_t> last_large;
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (std::abs(values[i]) <= small) continue;
      if (last_large && i > *last_large + 2) return (x[i] + x[*last_large]) / 2;
      last_large = i;
    }
  }
  return std::nullopt;
}

std::optional<double> stray_argument(const SquareProblem& square, const Piecewise& solution,
                                     double tolerance) {
  const System& system = square.system;
  if (!system.structure.moving) return std::nullopt;
  std::optional<double> stray;
  in_batches(square, check_points(solution, solution, 16),
             [&](std::size_t, std::span<const double> part) {
               const auto [least, most] =
                   SampledRelations(square, solution, {system.relaxed, square.conditions}, part)
                       .collocation.moving_range();
               if (least < system.axis().left - tolerance * system.axis().length()) stray = least;
               if (most > system.axis().right + tolerance * system.axis().length()) stray = most;
             });
  return stray;
}

std::optional<std::size_t> broken_condition(const SquareProblem& square, const Piecewise& solution,
                                            double tolerance) {
  const System& system = square.system;
  if (system.conditions.size() == square.conditions.size()) return std::nullopt;
  const auto sizes = derivative_sizes(system, solution);
  SampledRelations sampled(square, solution, {system.conditions}, {});
  const std::vector<double> reach = sampled.reach([&](int u, int order, int) {
    return derivative_size(sizes[u], order, system.axis().length());
  });
  for (std::size_t i = 0; i < reach.size(); ++i)
    if (!(std::abs(sampled.values[i]) <= tolerance * reach[i])) return i;
  return std::nullopt;
}

std::vector<double> typical_terms(const SquareProblem& square, const Piecewise& solution,
                                  std::span<const double> sizes) {
  const System& system = square.system;
  constexpr std::size_t count = 7;
  std::vector<double> x;
  for (std::size_t i = 0; i < count; ++i)
    x.push_back(system.axis().left +
                system.axis().length() * (static_cast<double>(i) + 0.53) / count);
  std::vector<double> reach =
      SampledRelations(square, solution, {system.relaxed}, x).reach([&](int u, int order, int) {
        return sizes[u] / std::pow(system.axis().length(), order);
      });
  std::vector<double> medians;
  for (auto first = reach.begin(); first != reach.end(); first += count) {
    std::nth_element(first, first + count / 2, first + count);
    medians.push_back(first[count / 2]);
  }
  return medians;
}

}  // namespace emden
