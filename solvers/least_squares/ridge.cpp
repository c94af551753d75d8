#include "solvers/least_squares/ridge.hpp"

#include <cmath>

namespace emden {

void Ridge::factor(const Eigen::Ref<const RowMatrix>& matrix,
                   const Eigen::Ref<const Eigen::VectorXd>& damping) {
  const Eigen::Index n = matrix.cols();
  reflectors_ = matrix;
  damping_ = damping;
  upper_.setZero(n, n);
  factors_.resize(n);
  for (Eigen::Index j = 0; j < n; ++j) {
    auto v = reflectors_.col(j);
    const double top = std::max(damping[j], 1e-150);
    const double length = std::sqrt(top * top + v.squaredNorm());
    v /= top + length;
    factors_[j] = 1 + top / length;
    upper_(j, j) = -length;
    for (Eigen::Index k = j + 1; k < n; ++k) {
      upper_(j, k) = -factors_[j] * v.dot(reflectors_.col(k));
      reflectors_.col(k) += upper_(j, k) * v;
    }
  }
}

Eigen::VectorXd Ridge::step(const Eigen::VectorXd& residuals, const Eigen::VectorXd& offset) const {
  const Eigen::Index n = upper_.cols();
  Eigen::VectorXd rest = -residuals;
  Eigen::VectorXd step = Eigen::VectorXd::Zero(n);
  step.head(offset.size()) = -damping_.head(offset.size()).cwiseProduct(offset);
  for (Eigen::Index j = 0; j < n; ++j) {
    const double along = factors_[j] * (step[j] + reflectors_.col(j).dot(rest));
    step[j] -= along;
    rest -= along * reflectors_.col(j);
  }
  for (Eigen::Index j = n - 1; j >= 0; --j) {
    step[j] /= upper_(j, j);
    step.head(j) -= step[j] * upper_.col(j).head(j);
  }
  return step;
}

}  // namespace emden
