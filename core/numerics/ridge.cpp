#include "core/numerics/ridge.hpp"

#include <algorithm>
#include <cmath>

#include "core/numerics/dense_kernels.hpp"

namespace emden {

void Ridge::factor(const Eigen::Ref<const RowMatrix>& matrix,
                   const Eigen::Ref<const Eigen::VectorXd>& damping) {
  const Eigen::Index n = matrix.cols();
  // Rows of zeros make each column a whole number of vectors.
  const Eigen::Index height = (matrix.rows() + 7) / 8 * 8;
  reflectors_.setZero(height, n);
  reflectors_.topRows(matrix.rows()) = matrix;
  damping_ = damping;
  upper_.resize(n, n);
  factors_.resize(n);
  // Columns are taken a panel at a time, which stays in the cache while it is reflected.
  const Eigen::Index panel = std::max<Eigen::Index>(4, 32'000 / std::max<Eigen::Index>(height, 1));
  for (Eigen::Index first = 0; first < n; first += panel) {
    const Eigen::Index end = std::min(n, first + panel);
    for (Eigen::Index j = 0; j < end; ++j) {
      auto v = reflectors_.col(j);
      if (j >= first) {
        const double top = std::max(damping[j], 1e-150);
        const double length = std::sqrt(top * top + v.squaredNorm());
        v *= 1 / (top + length);
        factors_[j] = 1 + top / length;
        upper_(j, j) = -length;
      }
      const Eigen::Index next = std::max(first, j + 1);
      if (next < end)
        reflect(v.data(), height, -factors_[j], reflectors_.col(next).data(), end - next, height,
                &upper_(j, next));
    }
  }
}

Eigen::VectorXd Ridge::step(const Eigen::VectorXd& residuals, const Eigen::VectorXd& offset) const {
  const Eigen::Index n = upper_.cols();
  Eigen::VectorXd rest = -residuals;
  Eigen::VectorXd step = Eigen::VectorXd::Zero(n);
  step.head(offset.size()) = -damping_.head(offset.size()).cwiseProduct(offset);
  for (Eigen::Index j = 0; j < n; ++j) {
    const auto v = reflectors_.col(j).head(rest.size());
    const double along = factors_[j] * (step[j] + v.dot(rest));
    step[j] -= along;
    rest -= along * v;
  }
  for (Eigen::Index j = n - 1; j >= 0; --j)
    step[j] = (step[j] - upper_.row(j).tail(n - 1 - j).dot(step.tail(n - 1 - j))) / upper_(j, j);
  return step;
}

}  // namespace emden
