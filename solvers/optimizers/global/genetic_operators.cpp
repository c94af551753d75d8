#include "solvers/optimizers/global/genetic_operators.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace emden {
namespace {

constexpr double root_epsilon = 0x1p-26;

bool inside(const Box& box, std::size_t axis, double value) {
  return box.lower[axis] <= value && value <= box.upper[axis];
}

std::vector<std::size_t> indices(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// One step of a Fisher-Yates shuffle.
std::size_t draw(std::vector<std::size_t>& pool, std::size_t drawn, Random& random) {
  std::swap(pool[drawn], pool[drawn + random.below(pool.size() - drawn)]);
  return pool[drawn];
}

// Adds `step` times a column of the triangular matrix, whose rows from the diagonal down belong to
// `axes`. Most columns are never tried, so each is drawn from its own seed when it is needed.
bool move_along_column(std::vector<double>& point, std::span<const std::size_t> axes, double step,
                       const Box& box, Seed seed) {
  Random random(seed.value);
  const double reach = 1 / std::sqrt(std::abs(step));
  for (const std::size_t axis : axes) {
    const double entry = axis == axes.front() ? std::copysign(reach, random.uniform(-1, 1))
                                              : std::floor(random.uniform(0, reach + 1));
    point[axis] += step * entry;
    if (!inside(box, axis, point[axis])) return false;
  }
  return true;
}

}  // namespace

Brood divide_generation(std::size_t size, double elite_part, double crossover_part) {
  const auto members = static_cast<double>(size);
  const std::size_t elites =
      std::min(static_cast<std::size_t>(std::ceil(elite_part * members - 1e-9)), size - 1);
  const auto crossed =
      static_cast<std::size_t>(std::round(crossover_part * static_cast<double>(size - elites)));
  return {elites, crossed, size - elites - crossed};
}

void heuristic_crossover(std::span<const double> better, std::span<const double> worse,
                         double ratio, const Box& box, Random& random, std::span<double> child) {
  const auto array = [](auto& values) {
    return Eigen::Map<const Eigen::ArrayXd>(values.data(), std::ssize(values));
  };
  Eigen::Map<Eigen::ArrayXd> point(child.data(), std::ssize(child));
  point = array(worse) + ratio * (array(better) - array(worse));
  if ((point - array(box.lower)).min(array(box.upper) - point).minCoeff() >= 0) return;
  const double blend = random.uniform();
  point = (array(worse) + blend * (array(better) - array(worse)))
              .max(array(box.lower))
              .min(array(box.upper));
}

std::vector<double> feasible_mutation(std::span<const double> parent, double step, const Box& box,
                                      Random& random) {
  const std::size_t size = parent.size();
  std::vector<std::size_t> axes = indices(size);
  std::vector<std::size_t> active;
  for (std::size_t j = 0; j < size; ++j) {
    draw(axes, j, random);
    if (std::min(parent[j] - box.lower[j], box.upper[j] - parent[j]) < root_epsilon) {
      active.push_back(j);
    }
  }
  const Seed matrix{random.next()};
  std::vector<std::size_t> directions = indices(2 * (size + active.size()));
  std::vector<double> child;
  for (std::size_t tried = 0; tried < directions.size(); ++tried) {
    const std::size_t direction = draw(directions, tried, random);
    const std::size_t column = direction / 2;
    const double signed_step = direction % 2 == 0 ? step : -step;
    child.assign(parent.begin(), parent.end());
    if (column >= size) {
      const std::size_t axis = active[column - size];
      child[axis] += signed_step;
      if (inside(box, axis, child[axis])) return child;
    } else if (move_along_column(child, std::span(axes).subspan(column), signed_step, box,
                                 matrix.derive(column))) {
      return child;
    }
  }
  return {parent.begin(), parent.end()};
}

double adapt_step(double step, bool improved) {
  return std::clamp(improved ? 4 * step : step / 4, root_epsilon, 1.0);
}

}  // namespace emden
