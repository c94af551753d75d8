#include "solvers/collocation/basis.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/numerics/gauss_rule.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {
namespace {

constexpr const char* activation_name = "gaussian";

// Wide, overlapping bells whose centres reach well past the piece. Narrower ones approximate
// worse; flatter ones need outer weights so large that they cancel.
std::vector<double> hidden_layer(int neurons, Seed seed) {
  Random random(seed.value);
  const double slope = 0.067 * neurons * random.uniform(0.97, 1.03);
  std::vector<double> hidden(neurons, slope);
  for (int j = 0; j < neurons; ++j)
    hidden.push_back(0.37 * (j - (neurons - 1) / 2.0 + random.uniform(-0.1, 0.1)));
  return hidden;
}

std::vector<double> gauss_points(int count) {
  std::vector<double> s = gauss_rule(count).nodes;
  for (double& point : s) point = 2 * point - 1;
  return s;
}

}  // namespace

LocalBasis::LocalBasis(int points, int derivative_order, std::optional<Seed> seed)
    : order(derivative_order),
      norm_count(std::max(order, 1)),
      width(points + order),
      series(seed ? (order == 0 ? 2 : order) : width),
      samples(norm_count * sample_count, width),
      tails(norm_count * tail_count, width) {
  if (seed) hidden_ = hidden_layer(width - series, *seed);
  std::vector<double> s(sample_count);
  for (int i = 0; i < sample_count; ++i)
    s[i] = -std::cos(std::numbers::pi * i / (sample_count - 1));
  const std::vector<double> fine = chebyshev_points(width + tail_count);
  tails.setZero();
  for (int k = 0; k < norm_count; ++k) {
    samples.middleRows(k * sample_count, sample_count) = table(s, k);
    const RowMatrix values = table(fine, k);
    for (int i = 0; i < tail_count; ++i) {
      // The lower polynomials have no tail, and must not get one from rounding.
      const int exact = std::min(series, width - 2);
      tails.row(k * tail_count + i).tail(width - exact) =
          chebyshev_functional(width + tail_count, width - k - 2 + i)
              .lazyProduct(values.rightCols(width - exact));
    }
  }
  sizes = table(s, order)
              .cwiseAbs()
              .colwise()
              .maxCoeff()
              .cwiseMax(samples.cwiseAbs().colwise().maxCoeff())
              .cwiseMax(1)
              .cwiseInverse();
}

RowMatrix LocalBasis::table(std::span<const double> s, int derivative) const {
  RowMatrix values(s.size(), width);
  Derivatives wanted;
  wanted.want(derivative, values.data());
  tabulate(s, wanted);
  return values;
}

void LocalBasis::tabulate(std::span<const double> s, const Derivatives& wanted) const {
  constexpr std::size_t chunk = 16;
  const std::size_t neurons = width - series;
  thread_local std::vector<double> scratch;
  scratch.resize(std::max<std::size_t>(scratch.size(), 2 * chunk * (width + 1)));
  for (std::size_t start = 0; start < s.size(); start += chunk) {
    const std::size_t count = std::min(chunk, s.size() - start);
    const double* const at = &s[start];
    double* current = scratch.data();
    double* lower = current + chunk * (width + 1);
    std::fill_n(lower, chunk * series, 0.0);
    for (int k = 0; k <= wanted.highest; ++k, std::swap(current, lower)) {
      tabulate_chebyshev(k, {at, count}, series, chunk, lower, current);
      for (std::size_t i = 0; wanted.out[k] != nullptr && i < count; ++i)
        for (int j = 0; j < series; ++j)
          wanted.out[k][(start + i) * width + j] = current[j * chunk + i];
    }
    if (neurons == 0) continue;
    static const Activation& activation = find_activation(activation_name);
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t j = 0; j < neurons; ++j)
        current[i * neurons + j] = hidden_[j] * at[i] + hidden_[neurons + j];
    double power = 1;
    for (int k = 0; k <= wanted.highest; ++k, power *= hidden_[0]) {
      if (wanted.out[k] == nullptr) continue;
      Derivatives one;
      one.want(k, lower);
      activation_table(activation, {current, count * neurons}, one);
      for (std::size_t i = 0; i < count; ++i)
        for (std::size_t j = 0; j < neurons; ++j)
          wanted.out[k][(start + i) * width + series + j] = power * lower[i * neurons + j];
    }
  }
}

Piece LocalBasis::piece(double left, double right,
                        const Eigen::Ref<const Eigen::VectorXd>& coefficients) const {
  const double half = (right - left) / 2;
  Piece piece{left, right, left + half, half, {coefficients.begin(), coefficients.begin() + series},
              {}};
  piece.neurons.reserve(3 * hidden_.size() / 2);
  piece.neurons.assign(coefficients.begin() + series, coefficients.end());
  piece.neurons.insert(piece.neurons.end(), hidden_.begin(), hidden_.end());
  return piece;
}

Eigen::VectorXd LocalBasis::match(const Eigen::VectorXd& values) const {
  if (!fitting_) {
    fitting_.emplace().reset(1, width);
    const double centre = 0;
    for (int k = 0; k < order; ++k) fitting_->entries(k, 0) = table({&centre, 1}, k).row(0);
    const RowMatrix highest = table(gauss_points(width - order), order);
    for (int i = 0; i < highest.rows(); ++i) fitting_->entries(order + i, 0) = highest.row(i);
    WorkBudget unlimited{Budget(0), HUGE_VAL};
    fitting_->factor(sizes, unlimited);
  }
  return fitting_->solve(values);
}

Eigen::VectorXd LocalBasis::fit(const Piecewise& source, int unknown, double left,
                                double right) const {
  const int points = width - order;
  std::vector<double> x = gauss_points(points);
  const double half = (right - left) / 2;
  const double centre = left + half;
  for (double& point : x) point = centre + half * point;
  Eigen::VectorXd values(width);
  Derivatives at_centre;
  Derivatives at_points;
  for (int k = 0; k < order; ++k) at_centre.want(k, &values[k]);
  at_points.want(order, &values[order]);
  sample_pieces(source.pieces[unknown], activation_of(source), {&centre, 1}, at_centre);
  sample_pieces(source.pieces[unknown], activation_of(source), x, at_points);
  for (int k = 1; k <= order; ++k) values.tail(width - k) *= half;
  return match(values);
}

Basis::Basis(const System& system, int point_count, std::optional<Seed> seed)
    : points(point_count), is_network(seed) {
  for (const int order : system.structure.orders) {
    const auto same = std::ranges::find(local_bases, order, &LocalBasis::order);
    local_bases.push_back(same != local_bases.end() ? LocalBasis(*same)
                                                    : LocalBasis(points, order, seed));
    first_column.push_back(width);
    first_norm.push_back(norm_count);
    width += local_bases.back().width;
    norm_count += local_bases.back().norm_count;
  }
}

Piecewise Basis::empty_solution(const System& system) const {
  return {system.axis().variable, system.unknowns, is_network ? activation_name : "",
          std::vector<std::vector<Piece>>(local_bases.size())};
}

}  // namespace emden
