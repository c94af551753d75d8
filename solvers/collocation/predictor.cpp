#include "solvers/collocation/predictor.hpp"

#include <cmath>

namespace emden {

Eigen::VectorXd predict(const SquareProblem& square, const Basis& basis, const Piecewise& finished,
                        const Eigen::VectorXd& inherited, double near, double far) {
  Eigen::VectorXd coefficients = Eigen::VectorXd::Zero(basis.width);
  const double half = std::abs(far - near) / 2;
  const double* derivatives = inherited.data();
  for (int u = 0; u < std::ssize(basis.local_bases); ++u) {
    const LocalBasis& local = basis.local_bases[u];
    auto own = coefficients.segment(basis.first_column[u], local.width);
    // Of an implicit equation's roots, Newton's method must keep to the one it had.
    if (local.order == 0 || square.implicit) {
      Eigen::VectorXd highest = Eigen::VectorXd::Zero(local.width);
      highest.tail(basis.points)
          .setConstant(finished.evaluate(u, {&near, 1}, local.order)[0] *
                       std::pow(half, local.order));
      own = local.match(highest);
    }
    for (int k = local.order - 1; k >= 0; --k) {
      const auto row = local.samples.row(far < near ? (k + 1) * LocalBasis::sample_count - 1
                                                    : k * LocalBasis::sample_count);
      own[k] += (derivatives[k] * std::pow(half, k) - row.dot(own)) / row[k];
    }
    derivatives += local.order;
  }
  return coefficients;
}

}  // namespace emden
