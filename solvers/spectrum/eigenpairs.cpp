#include "solvers/spectrum/eigenpairs.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>
#include <numeric>

#include "solvers/collocation/error_norm.hpp"

namespace emden {
namespace {

// Of the largest eigenvalue of the inverse. Below this, rounding decides the sign.
constexpr double least_inverse = 1e-13;

// Osborne's: makes each row as large as its column. A self-adjoint problem's matrix comes out
// nearly symmetric, and keeps its digits also where its modes grow by many orders.
Eigen::VectorXd balance(Eigen::MatrixXd& matrix) {
  Eigen::VectorXd scales = Eigen::VectorXd::Ones(matrix.rows());
  for (int sweep = 0, changes = 1; sweep < 30 && std::exchange(changes, 0) > 0; ++sweep) {
    for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
      const double own = std::exchange(matrix(i, i), 0);
      const double factor = std::sqrt(matrix.row(i).norm() / matrix.col(i).norm());
      if (std::isnormal(factor) && std::abs(std::log(factor)) > 0.1) {
        matrix.row(i) /= factor;
        matrix.col(i) *= factor;
        scales[i] *= factor;
        ++changes;
      }
      matrix(i, i) = own;
    }
  }
  return scales;
}

// The scales that make a self-adjoint problem's matrix symmetric, which is far quicker to solve.
// They are read off each row's largest entry before the diagonal. False if there are none.
bool symmetrise(Eigen::MatrixXd& matrix, Eigen::VectorXd& scales) {
  Eigen::VectorXd own = Eigen::VectorXd::Ones(matrix.rows());
  for (Eigen::Index i = 1; i < matrix.rows(); ++i) {
    Eigen::Index j = 0;
    matrix.row(i).head(i).cwiseProduct(matrix.col(i).head(i).transpose()).maxCoeff(&j);
    own[i] = own[j] * std::sqrt(matrix(i, j) / matrix(j, i));
  }
  Eigen::MatrixXd scaled = own.cwiseInverse().asDiagonal() * matrix * own.asDiagonal();
  if (!((scaled - scaled.transpose()).norm() < 1e-11 * scaled.norm())) return false;
  matrix = std::move(scaled);
  scales.array() *= own.array();
  return true;
}

std::vector<Eigenpair> pairs_of(const Eigen::VectorXcd& values, const Eigen::MatrixXd& vectors,
                                double shift, std::size_t wanted) {
  std::vector<Eigen::Index> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  const double least = least_inverse * values.cwiseAbs().maxCoeff();
  std::erase_if(order, [&](Eigen::Index k) { return !(std::abs(values[k]) > least); });
  std::ranges::stable_sort(order, {}, [&](Eigen::Index k) { return (1.0 / values[k]).real(); });
  std::vector<Eigenpair> pairs;
  pairs.reserve(order.size());
  for (const Eigen::Index k : order)
    pairs.push_back({shift + 1.0 / values[k],
                     pairs.size() < wanted ? Eigen::VectorXd(vectors.col(k)) : Eigen::VectorXd()});
  return pairs;
}

std::vector<Eigenpair> general_pairs(const Eigen::MatrixXd& inverse, double shift,
                                     std::size_t wanted) {
  const Eigen::EigenSolver<Eigen::MatrixXd> solver(inverse);
  if (solver.info() != Eigen::Success) return {};
  return pairs_of(solver.eigenvalues(), solver.pseudoEigenvectors(), shift, wanted);
}

std::vector<Eigenpair> symmetric_pairs(const Eigen::MatrixXd& inverse, double shift,
                                       std::size_t wanted) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver((inverse + inverse.transpose()) / 2);
  return pairs_of(solver.eigenvalues(), solver.eigenvectors(), shift, wanted);
}

Eigen::MatrixXd orthonormal(const Eigen::MatrixXd& columns) {
  return columns.householderQr().householderQ() *
         Eigen::MatrixXd::Identity(columns.rows(), columns.cols());
}

}  // namespace

std::vector<Eigenpair> all_eigenpairs(Pencil& pencil, std::size_t wanted, WorkBudget& budget) {
  const Eigen::Index size = pencil.size();
  if (size == 0 || !pencil.is_factored()) return {};
  budget.spend(3 * std::pow(size, 3));
  Eigen::MatrixXd inverse = pencil.apply(Eigen::MatrixXd::Identity(size, size));
  if (!inverse.allFinite()) return {};
  Eigen::VectorXd scales = balance(inverse);
  const bool is_symmetric = symmetrise(inverse, scales);
  if (!is_symmetric) budget.spend(9 * std::pow(size, 3));
  std::vector<Eigenpair> pairs =
      (is_symmetric ? symmetric_pairs : general_pairs)(inverse, pencil.shift(), wanted);
  for (Eigenpair& pair : pairs)
    if (pair.load.size() > 0) pair.load.array() *= scales.array();
  return pairs;
}

std::vector<Eigenpair> nearest_eigenpairs(Pencil& pencil, std::size_t count) {
  constexpr int max_iterations = 30;
  if (!pencil.is_factored() || std::cmp_less(pencil.size(), count)) return {};
  Eigen::MatrixXd loads(pencil.size(), count);
  for (Eigen::Index i = 0; i < loads.size(); ++i) loads(i) = scattered(i);
  loads = pencil.apply(loads);
  double last = HUGE_VAL;
  for (int iteration = 0; iteration < max_iterations && loads.allFinite(); ++iteration) {
    const Eigen::MatrixXd basis = orthonormal(loads);
    loads = pencil.apply(basis);
    const Eigen::MatrixXd projected = basis.transpose() * loads;
    const double residual = (loads - basis * projected).norm() / loads.norm();
    // Rounding ends the fall.
    if (residual < 1e-14 || (residual < 1e-9 && residual > std::exchange(last, residual) / 4)) {
      std::vector<Eigenpair> pairs = general_pairs(projected, pencil.shift(), count);
      for (Eigenpair& pair : pairs) pair.load = basis * pair.load;
      return pairs.size() == count ? pairs : std::vector<Eigenpair>();
    }
  }
  return {};
}

std::vector<Cluster> clusters_of(std::span<const Eigenpair> pairs, std::size_t count) {
  constexpr double tightness = 0.03;
  // The upper part of a discrete spectrum says nothing, and may lie far above the rest.
  const std::size_t known = std::min(pairs.size(), std::max(count + 1, pairs.size() / 3));
  const auto gap_before = [&](std::size_t k) {
    return k == 0 || k == pairs.size() ? HUGE_VAL
                                       : pairs[k].value.real() - pairs[k - 1].value.real();
  };
  std::vector<Cluster> clusters;
  for (std::size_t first = 0; first < count; first += clusters.back().count) {
    std::size_t end = first + 1;
    double imaginary = std::abs(pairs[first].value.imag());
    for (std::size_t last = first + 1; last < known; ++last) {
      imaginary = std::max(imaginary, std::abs(pairs[last].value.imag()));
      const double width = pairs[last].value.real() - pairs[first].value.real() + 2 * imaginary;
      if (last + 1 < pairs.size() &&
          width < tightness * std::min(gap_before(first), gap_before(last + 1)))
        end = last + 1;
    }
    const double centre = std::midpoint(pairs[first].value.real(), pairs[end - 1].value.real());
    const double clearance = std::min(gap_before(first), gap_before(end));
    clusters.push_back(
        {first, end - first, centre, std::isfinite(clearance) ? clearance : std::abs(centre)});
  }
  return clusters;
}

}  // namespace emden
