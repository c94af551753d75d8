#pragma once

#include <vector>

namespace emden {

/// On (0, 1), rising: sum_i weights[i] f(nodes[i]) is the integral of f if f(d) / d^power is a
/// polynomial of degree below twice the count.
struct GaussRule {
  std::vector<double> nodes;
  std::vector<double> weights;
};

/// Gauss-Jacobi, for `power` above -1. Computed once for each thread.
[[nodiscard]] const GaussRule& gauss_rule(int count, double power = 0);

}  // namespace emden
