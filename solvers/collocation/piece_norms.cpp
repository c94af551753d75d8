#include "solvers/collocation/piece_norms.hpp"

#include <algorithm>
#include <cmath>

namespace emden {
namespace {

using Samples = Eigen::Array<double, Eigen::Dynamic, 1, 0, LocalBasis::sample_count, 1>;

constexpr auto peak = [](const Samples& values) { return values.abs().maxCoeff(); };

}  // namespace

double importance(const SquareProblem& square, int unknown, int order, double left, double right) {
  const System& system = square.system;
  const auto conditioned = [&](double x) {
    return std::ranges::any_of(square.probes, [&](const auto& probe) {
      return probe.unknown == unknown && probe.x == x && probe.order >= order;
    });
  };
  const double share = (right - left) / system.axis().length();
  // Under a fractional derivative, an error in y' fades, and does not add up in y.
  if (system.structure.has_integral)
    return std::max(share, conditioned(system.axis().left) ? 1e-4 : 0);
  // At an end of the domain, a derivative that no condition takes may be unbounded.
  const bool free_end = (left == system.axis().left && !conditioned(left)) ||
                        (right == system.axis().right && !conditioned(right));
  return free_end && share < 2e-4 ? 0 : 1;
}

template <class Reduce>
DerivativeNorms PieceNorms::measure(RowMatrix LocalBasis::*functionals,
                                    const Eigen::VectorXd& coefficients, int piece,
                                    Reduce reduce) const {
  DerivativeNorms result(basis_.norm_count);
  for (std::size_t u = 0; u < basis_.local_bases.size(); ++u) {
    const LocalBasis& local = basis_.local_bases[u];
    const RowMatrix& rows = local.*functionals;
    const auto own =
        coefficients.segment(piece * basis_.width + basis_.first_column[u], local.width);
    Samples values(rows.rows() / local.norm_count);
    double scale = 1;
    for (int k = 0; k < local.norm_count; ++k, scale /= half_width(mesh_, piece)) {
      for (Eigen::Index i = 0; i < values.size(); ++i)
        values[i] = rows.row(k * values.size() + i).dot(own);
      result[basis_.first_norm[u] + k] = scale * reduce(values);
    }
  }
  return result;
}

DerivativeNorms PieceNorms::end_size(const Eigen::VectorXd& coefficients) const {
  return measure(&LocalBasis::samples, coefficients, 0, [](const Samples& values) {
    return std::min(values.head(2).abs().maxCoeff(), values.tail(2).abs().maxCoeff());
  });
}

DerivativeNorms PieceNorms::graininess(const Eigen::VectorXd& coefficients, int piece) const {
  const double share = 4e-16 * std::abs(mesh_[piece]) / half_width(mesh_, piece);
  return measure(&LocalBasis::samples, coefficients, piece, [&](const Samples& values) {
    return share * (values.maxCoeff() - values.minCoeff());
  });
}

DerivativeNorms PieceNorms::size(const Eigen::VectorXd& coefficients, int piece) const {
  return measure(&LocalBasis::samples, coefficients, piece, peak);
}

DerivativeNorms PieceNorms::size(const Eigen::VectorXd& coefficients) const {
  DerivativeNorms most = size(coefficients, 0);
  for (int piece = 1; piece < pieces(); ++piece) most = most.max(size(coefficients, piece));
  return most;
}

DerivativeNorms PieceNorms::roughness(const Eigen::VectorXd& coefficients) const {
  DerivativeNorms most = DerivativeNorms::Zero(basis_.norm_count);
  for (int piece = 0; piece < pieces(); ++piece)
    most = most.max(measure(&LocalBasis::tails, coefficients, piece, peak));
  return most;
}

DerivativeNorms PieceNorms::tail(const Eigen::VectorXd& coefficients, int piece) const {
  DerivativeNorms tail = measure(&LocalBasis::tails, coefficients, piece, peak);
  for (int u = 0; u < std::ssize(basis_.local_bases); ++u)
    for (int k = 1; k < basis_.local_bases[u].norm_count; ++k)
      tail[basis_.first_norm[u] + k] *= importance(square_, u, k, mesh_[piece], mesh_[piece + 1]);
  return tail;
}

DerivativeNorms PieceNorms::consistent(DerivativeNorms size) const {
  for (std::size_t u = 0; u < basis_.local_bases.size(); ++u) {
    const int first = basis_.first_norm[u];
    for (int k = first + 1; k < first + basis_.local_bases[u].norm_count; ++k)
      size[k] = std::max(size[k], size[k - 1] / square_.system.axis().length());
  }
  return size.max(1e-290);
}

}  // namespace emden
