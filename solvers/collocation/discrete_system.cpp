#include "solvers/collocation/discrete_system.hpp"

#include <algorithm>
#include <cmath>

#include "core/least_squares.hpp"
#include "solvers/collocation/disturbance.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {

DiscreteSystem::DiscreteSystem(const SquareProblem& square, const Basis& basis,
                               const Accuracy& accuracy, std::vector<double> mesh, Nodes nodes,
                               const Piecewise& finished)
    : square_(square),
      basis_(basis),
      finished_(finished),
      mesh_(std::move(mesh)),
      norms_(square, basis, mesh_),
      nodes_(nodes),
      points_(collocation_points(mesh_, basis.points, nodes)),
      quadrature_(quadrature_for(square, accuracy, mesh_, finished, basis.points)),
      collocation_(square.system,
                   {square.system.relaxed,
                    finished.pieces[0].empty() ? square.conditions : std::span<const Relation>()},
                   points_, quadrature_),
      tables_(collocation_.sites().size()) {
  work_ = 4000 + 2 * static_cast<double>(collocation_.size());
  square.budget.spend(10 * work_);
  for (const Site& site : collocation_.sites())
    if (!site.moving) tabulate(site, tables_[site.index]);
  if (finished.pieces[0].empty()) return;
  inherited_.resize(static_cast<Eigen::Index>(conditions_needed(square.system)));
  const bool leftwards = nodes == Nodes::leftwards;
  double* next = inherited_.data();
  for (std::size_t u = 0; u < basis.local_bases.size(); ++u) {
    Derivatives wanted;
    for (int k = 0; k < basis.local_bases[u].order; ++k) wanted.want(k, next++);
    sample_piece(leftwards ? finished.pieces[u].front() : finished.pieces[u].back(),
                 activation_of(finished), {leftwards ? &mesh_.back() : &mesh_.front(), 1}, wanted);
  }
}

void DiscreteSystem::tabulate(const Site& site, Table& table) {
  const LocalBasis& local = basis_.local_bases[site.unknown];
  const std::span<const double> x = site.x.values();
  const bool after_finished = !finished_.pieces[0].empty() && nodes_ == Nodes::rightwards;
  table.slots.assign(x.size(), -1);
  table.points.clear();
  table.pieces.clear();
  std::vector<double> s;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (after_finished && x[i] <= mesh_.front()) {
      // The finished part does not change, so its values are written once.
      std::size_t end = i + 1;
      while (end < x.size() && x[end] <= mesh_.front()) ++end;
      sample_pieces(finished_.pieces[site.unknown], activation_of(finished_), x.subspan(i, end - i),
                    site.values.from(i));
      square_.budget.spend(static_cast<double>(end - i) * local.width * 6);
      i = end - 1;
      continue;
    }
    const auto piece = static_cast<int>(std::lower_bound(mesh_.begin() + 1, mesh_.end() - 1, x[i]) -
                                        mesh_.begin()) -
                       1;
    table.slots[i] = static_cast<int>(s.size());
    table.points.push_back(static_cast<int>(i));
    table.pieces.push_back(piece);
    s.push_back(
        std::clamp((x[i] - (mesh_[piece] + half_width(mesh_, piece))) / half_width(mesh_, piece),
                   -1.05, 1.05));
  }
  table.values.resize(site.values.highest + 1);
  Derivatives wanted;
  const double entries = static_cast<double>(s.size()) * local.width;
  for (int k = 0; k <= site.values.highest; ++k) {
    if (site.values.out[k] == nullptr) continue;
    WorkBudget::reserve(entries);
    table.values[k].resize(std::ssize(s), local.width);
    wanted.want(k, table.values[k].data());
    square_.budget.spend(10 * entries);
  }
  local.tabulate(s, wanted);
  for (Eigen::Index i = 0; i < std::ssize(s); ++i) {
    double scale = 1;
    for (int k = 1; k <= wanted.highest; ++k) {
      scale /= half_width(mesh_, table.pieces[i]) * square_.stretch;
      if (wanted.out[k] != nullptr) table.values[k].row(i) *= scale;
    }
  }
}

void DiscreteSystem::sample(const Site& site) {
  Table& table = tables_[site.index];
  if (site.moving) tabulate(site, table);
  const int width = basis_.local_bases[site.unknown].width;
  const int first = basis_.first_column[site.unknown];
  for (int k = 0; k <= site.values.highest; ++k) {
    if (site.values.out[k] == nullptr) continue;
    square_.budget.spend(static_cast<double>(table.values[k].size()));
    for (int i = 0; i < std::ssize(table.points); ++i)
      site.values.out[k][table.points[i]] = table.values[k].row(i).dot(
          coefficients_->segment(table.pieces[i] * basis_.width + first, width));
  }
}

template <class Use>
void DiscreteSystem::each_joint(Use use) const {
  auto row = static_cast<int>(collocation_.residual_count());
  const bool joined = !finished_.pieces[0].empty();
  const int first = joined && nodes_ == Nodes::rightwards ? 0 : 1;
  const int last = joined && nodes_ == Nodes::leftwards ? pieces() : pieces() - 1;
  for (int at = first; at <= last; ++at) {
    for (int u = 0; u < std::ssize(basis_.local_bases); ++u) {
      const LocalBasis& local = basis_.local_bases[u];
      double before = last == pieces() ? 1 : -1;
      double after = 1;
      for (int k = 0; k < local.order; ++k, ++row) {
        if (at > 0)
          use(row, at - 1, u, before, local.samples.row((k + 1) * LocalBasis::sample_count - 1));
        if (at < pieces()) use(row, at, u, after, local.samples.row(k * LocalBasis::sample_count));
        if (at > 0) before /= half_width(mesh_, at - 1);
        if (at < pieces()) after /= half_width(mesh_, at);
      }
    }
  }
}

Eigen::VectorXd DiscreteSystem::residuals(const Eigen::VectorXd& coefficients) {
  square_.budget.charge(1);
  square_.budget.spend(work_);
  coefficients_ = &coefficients;
  Eigen::VectorXd residuals = Eigen::VectorXd::Zero(coefficients.size());
  collocation_.evaluate(*this, span_of(residuals));
  Eigen::Index row = 0;
  for (const double size : square_.disturbance)
    for (const double x : points_) residuals[row++] += size * bump(square_.system, x);
  residuals.tail(inherited_.size()) = -inherited_;
  each_joint([&](int joint, int piece, int u, double factor, const auto& values) {
    residuals[joint] += factor * values.dot(coefficients.segment(
                                     piece * basis_.width + basis_.first_column[u], values.size()));
  });
  return residuals;
}

bool DiscreteSystem::factor(const DerivativeNorms& size) {
  square_.budget.charge(jacobian_price - 1);
  jacobian_.reset(pieces(), basis_.width);
  for (const Sensitivity& term : collocation_.linearise()) {
    const Table& table = tables_[term.site->index];
    const RowMatrix& values = table.values[term.order];
    square_.budget.spend(
        2 * static_cast<double>(std::min<std::size_t>(term.slopes.size, values.rows()) *
                                values.cols()));
    term.for_each([&](std::size_t, int row, int point, double slope) {
      const int slot = table.slots[point];
      if (slot < 0 || !std::isfinite(slope)) return;
      jacobian_.entries(row, table.pieces[slot])
          .segment(basis_.first_column[term.site->unknown], values.cols()) +=
          slope * values.row(slot);
    });
  }
  each_joint([&](int row, int piece, int u, double factor, const auto& values) {
    jacobian_.entries(row, piece).segment(basis_.first_column[u], values.size()) = factor * values;
  });
  // On a narrow piece, the coefficient that carries derivative k is of size width^k.
  Eigen::VectorXd columns(pieces() * basis_.width);
  const double largest_size = size(basis_.first_norm).maxCoeff();
  for (int piece = 0; piece < pieces(); ++piece) {
    for (std::size_t u = 0; u < basis_.local_bases.size(); ++u) {
      const LocalBasis& local = basis_.local_bases[u];
      const double own = size[basis_.first_norm[u]];
      auto part = columns.segment(piece * basis_.width + basis_.first_column[u], local.width);
      part = local.sizes * (own > 1e-30 * largest_size ? own / largest_size : 1);
      for (int k = 1; k <= local.order; ++k)
        part.tail(local.width - k) *= 2 * half_width(mesh_, piece) / square_.system.axis().length();
    }
  }
  return jacobian_.factor(columns, square_.budget);
}

Eigen::VectorXd DiscreteSystem::solve(const Eigen::VectorXd& right_side) const {
  square_.budget.spend(4 * jacobian_.size());
  return jacobian_.solve(right_side);
}

DerivativeNorms DiscreteSystem::noise(const Eigen::VectorXd& coefficients) const {
  Eigen::VectorXd rounding = jacobian_.absolute_product(coefficients);
  Random random(1);
  for (double& entry : rounding) entry *= random.uniform(-4e-16, 4e-16);
  return norms_.size(solve(rounding));
}

Eigen::VectorXd DiscreteSystem::fit(const Piecewise& source) const {
  Eigen::VectorXd coefficients(pieces() * basis_.width);
  square_.budget.spend(200 * static_cast<double>(coefficients.size()));
  for (int piece = 0; piece < pieces(); ++piece) {
    for (int u = 0; u < std::ssize(basis_.local_bases); ++u) {
      coefficients.segment(piece * basis_.width + basis_.first_column[u],
                           basis_.local_bases[u].width) =
          basis_.local_bases[u].fit(source, u, mesh_[piece], mesh_[piece + 1]);
    }
  }
  return coefficients;
}

void DiscreteSystem::append(const Eigen::VectorXd& coefficients, Piecewise& solution) const {
  for (std::size_t u = 0; u < basis_.local_bases.size(); ++u) {
    std::vector<Piece>& function = solution.pieces[u];
    for (int piece = 0; piece < pieces(); ++piece) {
      const LocalBasis& local = basis_.local_bases[u];
      function.insert(nodes_ == Nodes::leftwards ? function.begin() : function.end(),
                      local.piece(mesh_[piece], mesh_[piece + 1],
                                  coefficients.segment(
                                      piece * basis_.width + basis_.first_column[u], local.width)));
    }
  }
}

}  // namespace emden
