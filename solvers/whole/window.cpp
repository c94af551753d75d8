#include "solvers/whole/window.hpp"

#include <algorithm>
#include <cmath>

#include "suite/core/least_squares.hpp"
#include "suite/model/solution_trial.hpp"
#include "suite/system/gauss_rule.hpp"

namespace emden {
namespace {

using Samples = Eigen::Array<double, Eigen::Dynamic, 1, 0, Form::sample_count, 1>;

constexpr auto peak = [](const Samples& values) { return values.abs().maxCoeff(); };

std::vector<double> collocation_points(std::span<const double> mesh, int count, Nodes nodes) {
  // As distances from the far end. Radau's end point stays just inside, off any jump there.
  std::vector<double> distances =
      nodes == Nodes::gauss ? gauss_rule(count).nodes : gauss_rule(count - 1, 1).nodes;
  if (nodes != Nodes::gauss) distances.insert(distances.begin(), 1e-9);
  std::vector<double> points;
  for (std::size_t p = 0; p + 1 < mesh.size(); ++p) {
    const double far = mesh[nodes == Nodes::leftwards ? p : p + 1];
    const double near = mesh[nodes == Nodes::leftwards ? p + 1 : p];
    for (const double distance : distances) {
      const double x = far + distance * (near - far);
      points.push_back(x != far ? x : std::nextafter(far, near));
    }
  }
  return points;
}

Quadrature quadrature_for(const Task& task, const Accuracy& accuracy, std::span<const double> mesh,
                          const Solution& finished, int points) {
  Quadrature quadrature{
      {}, accuracy.quadrature_points, task.system.length() / accuracy.quadrature_panels};
  if (!task.system.structure.has_integral) return quadrature;
  quadrature.breaks = mesh_of(finished);
  quadrature.breaks.insert(quadrature.breaks.end(),
                           mesh.begin() + (quadrature.breaks.empty() ? 0 : 1), mesh.end());
  const Structure& structure = task.system.structure;
  const auto nodes = static_cast<double>((quadrature.breaks.size() + accuracy.quadrature_panels) *
                                         quadrature.points);
  // Each node takes over a dozen numbers on the tape. The limit leaves room for two integrals.
  const std::size_t pairs = (task.system.integrals.size() + 1) / 2;
  Effort::reserve(8 * static_cast<double>((mesh.size() - 1) * points * pairs) * nodes *
                  (structure.nested_integrals ? nodes / 4 : 1));
  return quadrature;
}

}  // namespace

Window::Window(const Task& task, const Basis& basis, const Accuracy& accuracy,
               std::vector<double> mesh, Nodes nodes, const Solution& finished)
    : task_(task),
      basis_(basis),
      finished_(finished),
      mesh_(std::move(mesh)),
      nodes_(nodes),
      points_(collocation_points(mesh_, basis.points, nodes)),
      quadrature_(quadrature_for(task, accuracy, mesh_, finished, basis.points)),
      collocation_(task.system, task.system.relaxed, points_,
                   finished.pieces[0].empty() ? task.conditions : std::span<const Formula>(),
                   quadrature_),
      tables_(collocation_.sites().size()) {
  work_ = 4000 + 2 * static_cast<double>(collocation_.size());
  task.effort.spend(10 * work_);
  for (const Site& site : collocation_.sites())
    if (!site.moving) tabulate(site, tables_[site.index]);
  if (finished.pieces[0].empty()) return;
  inherited_.resize(static_cast<Eigen::Index>(conditions_needed(task.system)));
  const bool leftwards = nodes == Nodes::leftwards;
  double* next = inherited_.data();
  for (std::size_t u = 0; u < basis.forms.size(); ++u) {
    Derivatives wanted;
    for (int k = 0; k < basis.forms[u].order; ++k) wanted.want(k, next++);
    sample_piece(leftwards ? finished.pieces[u].front() : finished.pieces[u].back(),
                 activation_of(finished), {leftwards ? &mesh_.back() : &mesh_.front(), 1}, wanted);
  }
}

void Window::tabulate(const Site& site, Table& table) {
  const Form& form = basis_.forms[site.unknown];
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
      task_.effort.spend(static_cast<double>(end - i) * form.width * 6);
      i = end - 1;
      continue;
    }
    const auto piece = static_cast<int>(std::lower_bound(mesh_.begin() + 1, mesh_.end() - 1, x[i]) -
                                        mesh_.begin()) -
                       1;
    table.slots[i] = static_cast<int>(s.size());
    table.points.push_back(static_cast<int>(i));
    table.pieces.push_back(piece);
    s.push_back(std::clamp((x[i] - (mesh_[piece] + half(piece))) / half(piece), -1.05, 1.05));
  }
  table.values.resize(site.values.highest + 1);
  Derivatives wanted;
  const double entries = static_cast<double>(s.size()) * form.width;
  for (int k = 0; k <= site.values.highest; ++k) {
    if (site.values.out[k] == nullptr) continue;
    Effort::reserve(entries);
    table.values[k].resize(std::ssize(s), form.width);
    wanted.want(k, table.values[k].data());
    task_.effort.spend(10 * entries);
  }
  form.tabulate(s, wanted);
  for (Eigen::Index i = 0; i < std::ssize(s); ++i) {
    double scale = 1;
    for (int k = 1; k <= wanted.highest; ++k) {
      scale /= half(table.pieces[i]) * task_.stretch;
      if (wanted.out[k] != nullptr) table.values[k].row(i) *= scale;
    }
  }
}

void Window::sample(const Site& site) {
  Table& table = tables_[site.index];
  if (site.moving) tabulate(site, table);
  const int width = basis_.forms[site.unknown].width;
  const int first = basis_.first_column[site.unknown];
  for (int k = 0; k <= site.values.highest; ++k) {
    if (site.values.out[k] == nullptr) continue;
    task_.effort.spend(static_cast<double>(table.values[k].size()));
    for (int i = 0; i < std::ssize(table.points); ++i)
      site.values.out[k][table.points[i]] = table.values[k].row(i).dot(
          coefficients_->segment(table.pieces[i] * basis_.width + first, width));
  }
}

template <class Use>
void Window::each_joint(Use use) const {
  auto row = static_cast<int>(collocation_.residual_count());
  const bool joined = !finished_.pieces[0].empty();
  const int first = joined && nodes_ == Nodes::rightwards ? 0 : 1;
  const int last = joined && nodes_ == Nodes::leftwards ? pieces() : pieces() - 1;
  for (int at = first; at <= last; ++at) {
    for (int u = 0; u < std::ssize(basis_.forms); ++u) {
      const Form& form = basis_.forms[u];
      double before = last == pieces() ? 1 : -1;
      double after = 1;
      for (int k = 0; k < form.order; ++k, ++row) {
        if (at > 0) use(row, at - 1, u, before, form.samples.row((k + 1) * Form::sample_count - 1));
        if (at < pieces()) use(row, at, u, after, form.samples.row(k * Form::sample_count));
        if (at > 0) before /= half(at - 1);
        if (at < pieces()) after /= half(at);
      }
    }
  }
}

Eigen::VectorXd Window::residuals(const Eigen::VectorXd& coefficients) {
  task_.effort.charge(1);
  task_.effort.spend(work_);
  coefficients_ = &coefficients;
  Eigen::VectorXd residuals = Eigen::VectorXd::Zero(coefficients.size());
  collocation_.evaluate(*this, span_of(residuals));
  Eigen::Index row = 0;
  for (const double size : task_.disturbance)
    for (const double x : points_) residuals[row++] += size * task_.bump(x);
  residuals.tail(inherited_.size()) = -inherited_;
  each_joint([&](int joint, int piece, int u, double factor, const auto& values) {
    residuals[joint] += factor * values.dot(coefficients.segment(
                                     piece * basis_.width + basis_.first_column[u], values.size()));
  });
  return residuals;
}

bool Window::factor(const Levels& size) {
  task_.effort.charge(jacobian_price - 1);
  jacobian_.reset(pieces(), basis_.width);
  for (const Sensitivity& term : collocation_.linearise()) {
    const Table& table = tables_[term.site->index];
    const RowMatrix& values = table.values[term.order];
    task_.effort.spend(2 *
                       static_cast<double>(std::min<std::size_t>(term.slopes.size, values.rows()) *
                                           values.cols()));
    for (std::size_t i = 0; i < term.slopes.size; ++i) {
      const int slot = term.points[i] < 0 ? -1 : table.slots[term.points[i]];
      if (slot < 0 || !std::isfinite(term.slopes.data[i])) continue;
      jacobian_.entries(term.first_row + term.rows[i], table.pieces[slot])
          .segment(basis_.first_column[term.site->unknown], values.cols()) +=
          term.slopes.data[i] * values.row(slot);
    }
  }
  each_joint([&](int row, int piece, int u, double factor, const auto& values) {
    jacobian_.entries(row, piece).segment(basis_.first_column[u], values.size()) = factor * values;
  });
  // On a narrow piece, the coefficient that carries derivative k is of size width^k.
  Eigen::VectorXd columns(pieces() * basis_.width);
  const double largest_size = size(basis_.first_level).maxCoeff();
  for (int piece = 0; piece < pieces(); ++piece) {
    for (std::size_t u = 0; u < basis_.forms.size(); ++u) {
      const Form& form = basis_.forms[u];
      const double own = size[basis_.first_level[u]];
      auto part = columns.segment(piece * basis_.width + basis_.first_column[u], form.width);
      part = form.sizes * (own > 1e-30 * largest_size ? own / largest_size : 1);
      for (int k = 1; k <= form.order; ++k)
        part.tail(form.width - k) *= 2 * half(piece) / task_.system.length();
    }
  }
  return jacobian_.factor(columns, task_.effort);
}

Eigen::VectorXd Window::solve(const Eigen::VectorXd& right_side) const {
  task_.effort.spend(4 * jacobian_.size());
  return jacobian_.solve(right_side);
}

Levels Window::noise(const Eigen::VectorXd& coefficients) const {
  Eigen::VectorXd rounding = jacobian_.absolute_product(coefficients);
  Random random(1);
  for (double& entry : rounding) entry *= random.uniform(-4e-16, 4e-16);
  return size(solve(rounding));
}

template <class Reduce>
Levels Window::measure(RowMatrix Form::*functionals, const Eigen::VectorXd& coefficients, int piece,
                       Reduce reduce) const {
  Levels result(basis_.levels);
  for (std::size_t u = 0; u < basis_.forms.size(); ++u) {
    const Form& form = basis_.forms[u];
    const RowMatrix& rows = form.*functionals;
    const auto own =
        coefficients.segment(piece * basis_.width + basis_.first_column[u], form.width);
    Samples values(rows.rows() / form.levels);
    double scale = 1;
    for (int k = 0; k < form.levels; ++k, scale /= half(piece)) {
      for (Eigen::Index i = 0; i < values.size(); ++i)
        values[i] = rows.row(k * values.size() + i).dot(own);
      result[basis_.first_level[u] + k] = scale * reduce(values);
    }
  }
  return result;
}

Levels Window::end_size(const Eigen::VectorXd& coefficients) const {
  return measure(&Form::samples, coefficients, 0, [](const Samples& values) {
    return std::min(values.head(2).abs().maxCoeff(), values.tail(2).abs().maxCoeff());
  });
}

Levels Window::graininess(const Eigen::VectorXd& coefficients, int piece) const {
  const double share = 4e-16 * std::abs(mesh_[piece]) / half(piece);
  return measure(&Form::samples, coefficients, piece, [&](const Samples& values) {
    return share * (values.maxCoeff() - values.minCoeff());
  });
}

Levels Window::size(const Eigen::VectorXd& coefficients, int piece) const {
  return measure(&Form::samples, coefficients, piece, peak);
}

Levels Window::size(const Eigen::VectorXd& coefficients) const {
  Levels most = size(coefficients, 0);
  for (int piece = 1; piece < pieces(); ++piece) most = most.max(size(coefficients, piece));
  return most;
}

Levels Window::roughness(const Eigen::VectorXd& coefficients) const {
  Levels most = Levels::Zero(basis_.levels);
  for (int piece = 0; piece < pieces(); ++piece)
    most = most.max(measure(&Form::tails, coefficients, piece, peak));
  return most;
}

Levels Window::tail(const Eigen::VectorXd& coefficients, int piece) const {
  Levels tail = measure(&Form::tails, coefficients, piece, peak);
  for (int u = 0; u < std::ssize(basis_.forms); ++u)
    for (int k = 1; k < basis_.forms[u].levels; ++k)
      tail[basis_.first_level[u] + k] *= task_.importance(u, k, mesh_[piece], mesh_[piece + 1]);
  return tail;
}

Levels Window::consistent(Levels size) const {
  for (std::size_t u = 0; u < basis_.forms.size(); ++u) {
    const int first = basis_.first_level[u];
    for (int k = first + 1; k < first + basis_.forms[u].levels; ++k)
      size[k] = std::max(size[k], size[k - 1] / task_.system.length());
  }
  return size.max(1e-290);
}

Eigen::VectorXd Window::fit(const Solution& source) const {
  Eigen::VectorXd coefficients(pieces() * basis_.width);
  task_.effort.spend(200 * static_cast<double>(coefficients.size()));
  for (int piece = 0; piece < pieces(); ++piece) {
    for (int u = 0; u < std::ssize(basis_.forms); ++u) {
      coefficients.segment(piece * basis_.width + basis_.first_column[u], basis_.forms[u].width) =
          basis_.forms[u].fit(source, u, mesh_[piece], mesh_[piece + 1]);
    }
  }
  return coefficients;
}

Eigen::VectorXd Window::continuation() const {
  Eigen::VectorXd coefficients = Eigen::VectorXd::Zero(basis_.width);
  const bool leftwards = nodes_ == Nodes::leftwards;
  const double* inherited = inherited_.data();
  for (int u = 0; u < std::ssize(basis_.forms); ++u) {
    const Form& form = basis_.forms[u];
    auto own = coefficients.segment(basis_.first_column[u], form.width);
    // Of an implicit equation's roots, Newton's method must keep to the one it had.
    if (form.order == 0 || task_.implicit) {
      Eigen::VectorXd highest = Eigen::VectorXd::Zero(form.width);
      highest.tail(basis_.points)
          .setConstant(finished_.evaluate(u, {leftwards ? &mesh_.back() : &mesh_.front(), 1},
                                          form.order)[0] *
                       std::pow(half(0), form.order));
      own = form.match(highest);
    }
    for (int k = form.order - 1; k >= 0; --k) {
      const auto row =
          form.samples.row(leftwards ? (k + 1) * Form::sample_count - 1 : k * Form::sample_count);
      own[k] += (inherited[k] * std::pow(half(0), k) - row.dot(own)) / row[k];
    }
    inherited += form.order;
  }
  return coefficients;
}

void Window::append(const Eigen::VectorXd& coefficients, Solution& solution) const {
  for (std::size_t u = 0; u < basis_.forms.size(); ++u) {
    std::vector<Piece>& function = solution.pieces[u];
    for (int piece = 0; piece < pieces(); ++piece) {
      const Form& form = basis_.forms[u];
      function.insert(nodes_ == Nodes::leftwards ? function.begin() : function.end(),
                      form.piece(mesh_[piece], mesh_[piece + 1],
                                 coefficients.segment(piece * basis_.width + basis_.first_column[u],
                                                      form.width)));
    }
  }
}

}  // namespace emden
