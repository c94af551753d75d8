#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/seed.hpp"

namespace emden {

// The operators that paper 1 names, written from descriptions of MATLAB's `ga`. They are similar
// to MATLAB's, not identical.

struct Box {
  std::vector<double> lower;
  std::vector<double> upper;
};

/// How a generation is made up. For 240 members and the defaults: 12, 182 and 46.
struct Brood {
  std::size_t elites;
  std::size_t crossed;
  std::size_t mutants;
};

/// At least one member is not an elite.
[[nodiscard]] Brood divide_generation(std::size_t size, double elite_part, double crossover_part);

/// Makes `child` worse + ratio (better - worse), or a random blend of the two if that leaves the
/// box.
void heuristic_crossover(std::span<const double> better, std::span<const double> worse,
                         double ratio, const Box& box, Random& random, std::span<double> child);

/// Adaptive feasible mutation: the first point parent + step * direction in the box, or else the
/// parent. The directions, in random order and with both signs, are the axes on whose bounds the
/// parent lies, and the columns of a permuted lower-triangular matrix with +-p on its diagonal and
/// random integers from 0 to p below, where p = 1 / sqrt(step).
[[nodiscard]] std::vector<double> feasible_mutation(std::span<const double> parent, double step,
                                                    const Box& box, Random& random);

/// Four times the step after an improvement, else a quarter of it, within [sqrt(eps), 1].
[[nodiscard]] double adapt_step(double step, bool improved);

}  // namespace emden
