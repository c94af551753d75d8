#pragma once

#include <complex>
#include <vector>

#include "solvers/spectrum/pencil.hpp"

namespace emden {

/// An eigenvalue of a pencil, with the load of its mode. A complex pair's loads are the real and
/// the imaginary part of one.
struct Eigenpair {
  std::complex<double> value;
  Eigen::VectorXd load;
};

/// Every finite one, by rising real part. Only the first `wanted` get their loads.
[[nodiscard]] std::vector<Eigenpair> all_eigenpairs(Pencil& pencil, std::size_t wanted,
                                                    WorkBudget& budget);

/// The `count` that lie nearest to the shift, by inverse iteration on as many loads at once, so
/// that equal ones do no harm. Empty if it does not converge.
[[nodiscard]] std::vector<Eigenpair> nearest_eigenpairs(Pencil& pencil, std::size_t count);

/// Eigenvalues in a row that are far closer to each other than to the rest. Most have one.
struct Cluster {
  std::size_t first;
  std::size_t count;
  double centre;
  double clearance;  ///< To the nearest other.
};

/// Those that hold the first `count` of the pairs.
[[nodiscard]] std::vector<Cluster> clusters_of(std::span<const Eigenpair> pairs, std::size_t count);

}  // namespace emden
