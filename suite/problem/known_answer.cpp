#include "suite/problem/known_answer.hpp"

#include <cmath>

#include "suite/expr/calculus.hpp"
#include "suite/expr/tape.hpp"

namespace emden {
namespace {

// The value at x of the polynomial through x + step, ..., x + 7 step.
double extrapolate(const Graph& graph, NodeId root, double x, double step) {
  constexpr int count = 7;
  std::vector<double> points;
  for (int k = 1; k <= count; ++k) points.push_back(x + k * step);
  double value = 0;
  double binomial = -1;
  int k = 0;
  for (const double f : sample(graph, root, points)) {
    binomial *= -static_cast<double>(count - k) / (k + 1);
    value += binomial * f;
    ++k;
  }
  return value;
}

// The limit where the formula is 0/0 or 0 * infinity, from the side of `reach`.
double limit(const Graph& graph, NodeId root, double x, double reach) {
  double previous = extrapolate(graph, root, x, reach / 16);
  for (int halvings = 5; halvings < 16; ++halvings) {
    const double next = extrapolate(graph, root, x, std::ldexp(reach, -halvings));
    if (std::abs(next - previous) <= 1e-11 * (1 + std::abs(next))) return next;
    previous = next;
  }
  // Not smooth, like x*log(x): come as near as the numbers allow.
  const double near = x + std::copysign(std::max(1e-100, 2e-16 * std::abs(x)), reach);
  return sample(graph, root, {&near, 1})[0];
}

}  // namespace

std::vector<double> KnownAnswer::exact(int unknown, std::span<const double> x, int order) const {
  Graph extended = order == 0 ? Graph() : graph;
  NodeId root = formulas[unknown];
  for (int k = 0; k < order; ++k) root = differentiate(extended, root);
  const Graph& source = order == 0 ? graph : extended;
  std::vector<double> values = sample(source, root, x);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::isnan(values[i]))
      values[i] =
          limit(source, root, x[i], right - x[i] > x[i] - left ? right - x[i] : left - x[i]);
  }
  return values;
}

}  // namespace emden
