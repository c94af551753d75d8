#pragma once

#include <Eigen/Core>
#include <span>

namespace emden {

using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class Dense>
[[nodiscard]] auto span_of(Dense& dense) {
  return std::span(dense.data(), static_cast<std::size_t>(dense.size()));
}

/// Damped linear least squares by QR. The normal equations would square a condition number that,
/// for a network's Jacobian, is already near 1e12.
class Ridge {
 public:
  void factor(const Eigen::Ref<const RowMatrix>& matrix,
              const Eigen::Ref<const Eigen::VectorXd>& damping);

  /// The step that minimises |matrix step + residuals|^2 + |damping (step + offset)|^2, where the
  /// damping is diagonal. `offset` may be shorter than the step; the rest is 0.
  [[nodiscard]] Eigen::VectorXd step(const Eigen::VectorXd& residuals,
                                     const Eigen::VectorXd& offset = {}) const;

 private:
  // Stacked under the diagonal damping, column j has one entry above the matrix, so each
  // reflection touches only that entry and the matrix's rows.
  Eigen::MatrixXd reflectors_;
  RowMatrix upper_;
  Eigen::VectorXd factors_;
  Eigen::VectorXd damping_;
};

}  // namespace emden
