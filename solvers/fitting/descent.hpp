#pragma once

#include "solvers/fitting/misfit.hpp"

namespace emden {

/// Minima of the sum of squares, each to a few digits. The least is first.
struct RoughFits {
  struct Minimum {
    FitPoint point;
    Eigen::MatrixXd slopes;  ///< Of the residuals, there.
  };
  std::vector<Minimum> minima;
  Finding failure;  ///< If there are none.
  bool was_cut_short = false;
};

/// Levenberg-Marquardt from the file's first values, and then from other starts around them, since
/// a misfit may have several minima. Of equal ones, that which the first values lead to is first.
[[nodiscard]] RoughFits rough_fits(DataMisfit& misfit);

}  // namespace emden
