#include "solvers/spectrum/pencil.hpp"

#include <algorithm>

#include "solvers/collocation/error_norm.hpp"

namespace emden {
namespace {

constexpr double dominant_shift = 0x1p240;
// Integrals are summed as finely as the functions are resolved.
constexpr QuadratureLevel pencil_quadrature{4, 4};

}  // namespace

ShiftedProblem::ShiftedProblem(const System& whole, double value, WorkBudget& budget)
    : shift(value),
      system(reposed(whole, {.cuts = whole.posing.cuts, .has_outputs = false},
                     {{whole.posing.sought[0], value}})),
      square(CompiledSystem::of(system), 0, budget) {
  square.origin.reset();
}

std::unique_ptr<ShiftedProblem> ShiftedProblem::weight_of(const System& whole, WorkBudget& budget) {
  return std::make_unique<ShiftedProblem>(whole, dominant_shift, budget);
}

Pencil::Pencil(const ShiftedProblem& weight, const ShiftedProblem& first,
               std::span<const double> mesh, int nodes)
    : weight_(weight),
      function_(weight.square.layout,
                CollocationRule::of(Nodes::gauss, nodes, weight.square.layout.depth), mesh[0]),
      weighing_(weight.square, function_.rule()) {
  function_.extend(mesh.subspan(1));
  weighing_.place(function_, 0, false, pencil_quadrature);
  residuals_.resize(weighing_.size());
  const Layout& layout = weight.square.layout;
  // A mode may change on the scale of the pieces.
  std::vector<double> widths(function_.widths(0).begin(), function_.widths(0).end());
  std::ranges::nth_element(widths, widths.begin() + std::ssize(widths) / 2);
  for (const int order : layout.orders)
    for (int k = 0; k <= order; ++k) sizes_.push_back(std::pow(widths[widths.size() / 2], -k));
  factor(first);

  // Values do not disturb the factors.
  double* const numbers = function_.change(0);
  for (std::size_t i = 0; i < residuals_.size(); ++i) numbers[i] = 1.5 + scattered(i);
  AlignedVector plain(residuals_.size());
  shifted_->evaluate(numbers, plain.data());
  weigh();
  for (std::size_t row = 0; row < plain.size(); ++row)
    if (std::abs(residuals_[row]) > 1e20 * std::abs(plain[row]))
      rows_.push_back(static_cast<int>(row));
}

bool Pencil::factor(const ShiftedProblem& shifted) {
  shift_ = shifted.shift;
  DiscreteSystem& discrete = shifted_.emplace(shifted.square, function_.rule());
  std::fill_n(function_.change(0), residuals_.size(), 0.0);
  discrete.place(function_, 0, false, pencil_quadrature);
  is_factored_ = discrete.evaluate(function_.numbers(0), residuals_.data());
  if (is_factored_) discrete.linearise();
  return is_factored_ = is_factored_ && discrete.factor(DiscreteSystem::Method::exact, sizes_);
}

void Pencil::weigh() { weighing_.evaluate(function_.numbers(0), residuals_.data()); }

const Spline& Pencil::response(const Eigen::Ref<const Eigen::VectorXd>& load) {
  double* const numbers = function_.change(0);
  std::fill_n(numbers, residuals_.size(), 0.0);
  for (Eigen::Index i = 0; i < size(); ++i) numbers[rows_[i]] = load[i];
  shifted_->solve(numbers);
  return function_;
}

Eigen::MatrixXd Pencil::apply(const Eigen::MatrixXd& loads) {
  Eigen::MatrixXd results(loads.rows(), loads.cols());
  for (Eigen::Index column = 0; column < loads.cols(); ++column) {
    static_cast<void>(response(loads.col(column)));
    weigh();
    for (Eigen::Index i = 0; i < size(); ++i)
      results(i, column) = -residuals_[rows_[i]] / weight_.shift;
  }
  return results;
}

}  // namespace emden
