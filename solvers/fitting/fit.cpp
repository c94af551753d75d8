#include "solvers/fitting/fit.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>
#include <algorithm>

#include "solvers/collocation/constants.hpp"
#include "solvers/collocation/piecewise_form.hpp"
#include "solvers/fitting/descent.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/gaps.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

// Of a constant's scale. Central differences are then off by about 1e-8, and so are solves to
// 1e-12.
constexpr double central_step = 2e-4;
constexpr int max_newton_steps = 12;
// Of a minimum, over what Gauss-Newton's matrix has in that direction.
constexpr double least_curvature = 1e-3;
// Constants are said to be hard to tell apart from this correlation on, if neither has one digit.
constexpr double strong_correlation = 0.99;

// The solutions a step to either side of a point, along each constant.
struct Stencil {
  Eigen::VectorXd steps;
  std::vector<FitPoint> above, below;
  Eigen::MatrixXd slopes;
};

// Newton's method on the gradient of the sum of squares. Gauss-Newton steps converge only linearly
// where the data scatter, and would not say how far off they end.
class FinalFit {
 public:
  FinalFit(const System& whole, DataMisfit& misfit, double tolerance)
      : whole_(whole),
        misfit_(misfit),
        tolerance_(tolerance),
        effort_{std::max(1e-13, 1e-5 * tolerance), true} {}

  Fit run(const RoughFits::Minimum& rough) {
    point_ = rough.point;
    if (!move_to(point_.constants)) return declined(misfit_.failure());
    const Eigen::VectorXd steps = central_step * misfit_.scales(point_.constants, rough.slopes);
    Eigen::VectorXd correction;
    for (int iteration = 0;; ++iteration) {
      if (!surround(steps, stencil_)) return declined_for_no_minimum();
      if (const auto names = blind_constants(1e-7); !names.empty()) return unidentified(names);
      if (iteration % 4 == 0 && !find_curvature()) return declined_for_no_minimum();
      correction = inverse_curvature_ * (stencil_.slopes.transpose() * point_.residuals);
      if ((correction.cwiseAbs().array() <=
           0.03 * tolerance_ * point_.constants.cwiseAbs().cwiseMin(steps / central_step).array() +
               noise().array())
              .all())
        break;
      if (iteration == max_newton_steps || !descend_by(correction))
        return declined_for_no_minimum();
    }
    Stencil wider;
    if (!surround(2 * steps, wider)) return declined_for_no_minimum();
    const Eigen::MatrixXd doubt = wider.slopes - stencil_.slopes;
    if (const auto names = blind_constants(10 * (doubt * inverse_norms().asDiagonal()).norm());
        !names.empty())
      return unidentified(names);
    if (!is_minimum_ && !(find_curvature() && is_minimum_)) return declined_for_no_minimum();
    return concluded(correction.cwiseAbs() + noise() +
                     (inverse_curvature_ * (doubt.transpose() * point_.residuals)).cwiseAbs());
  }

 private:
  [[nodiscard]] Eigen::Index size() const { return point_.constants.size(); }
  [[nodiscard]] Eigen::VectorXd inverse_norms() const {
    return stencil_.slopes.colwise().norm().cwiseMax(1e-300).cwiseInverse();
  }
  // R, with R R^T = (J^T J)^-1. In its coordinates Gauss-Newton's matrix is the identity.
  [[nodiscard]] Eigen::MatrixXd covariance_root() const {
    const Eigen::VectorXd scales = inverse_norms();
    const Eigen::JacobiSVD<Eigen::MatrixXd> svd(stencil_.slopes * scales.asDiagonal(),
                                                Eigen::ComputeFullV);
    return scales.asDiagonal() * svd.matrixV() * svd.singularValues().cwiseInverse().asDiagonal();
  }
  // What the solver's errors at the data may do to each constant.
  [[nodiscard]] Eigen::VectorXd noise() const {
    return (inverse_curvature_ * stencil_.slopes.transpose()).cwiseAbs() * point_.errors;
  }
  [[nodiscard]] const std::string& name_of(Eigen::Index k) const {
    return whole_.statement->parameters[misfit_.fitted()[k]].name;
  }

  bool move_to(const Eigen::VectorXd& constants, double ceiling = HUGE_VAL) {
    std::optional<FitPoint> moved = misfit_.at(constants, effort_, &point_);
    if (!moved || moved->residuals.norm() > ceiling + moved->errors.norm()) return false;
    point_ = std::move(*moved);
    return true;
  }

  bool descend_by(const Eigen::VectorXd& correction) {
    return std::ranges::any_of(std::array{1.0, 0.3, 0.05}, [&](double share) {
      return move_to(point_.constants - share * correction,
                     point_.residuals.norm() + point_.errors.norm());
    });
  }

  bool surround(const Eigen::VectorXd& steps, Stencil& stencil) {
    stencil = {steps, {}, {}, Eigen::MatrixXd(point_.residuals.size(), size())};
    for (Eigen::Index k = 0; k < size(); ++k) {
      const Eigen::VectorXd step = steps[k] * Eigen::VectorXd::Unit(size(), k);
      std::optional<FitPoint> above = misfit_.at(point_.constants + step, effort_, &point_);
      std::optional<FitPoint> below = misfit_.at(point_.constants - step, effort_, &point_);
      if (!above || !below) return false;
      stencil.slopes.col(k) =
          (above->residuals - below->residuals) / (above->constants[k] - below->constants[k]);
      stencil.above.push_back(std::move(*above));
      stencil.below.push_back(std::move(*below));
    }
    return true;
  }

  // Those that can move together without showing in the data, to within `least` of the slopes.
  [[nodiscard]] std::vector<std::string> blind_constants(double least) const {
    Eigen::MatrixXd scaled = stencil_.slopes * inverse_norms().asDiagonal();
    for (Eigen::Index k = 0; k < size(); ++k)
      if (stencil_.slopes.col(k).norm() * stencil_.steps[k] <= 10 * point_.errors.norm())
        scaled.col(k).setZero();
    const Eigen::JacobiSVD<Eigen::MatrixXd> svd(scaled, Eigen::ComputeFullV);
    const Eigen::Index blind = (svd.singularValues().array() <= std::min(least, 0.01)).count();
    std::vector<std::string> names;
    for (Eigen::Index k = 0; k < size(); ++k)
      if (svd.matrixV().row(k).tail(blind).norm() > 0.01) names.push_back(name_of(k));
    return names;
  }

  // The Hessian's eigenvalues are made positive, so that each step descends.
  bool find_curvature() {
    const Eigen::MatrixXd gauss = stencil_.slopes.transpose() * stencil_.slopes;
    Eigen::MatrixXd hessian = gauss;
    const Eigen::VectorXd& steps = stencil_.steps;
    for (Eigen::Index j = 0; j < size(); ++j) {
      const Eigen::VectorXd rise = stencil_.above[j].residuals - point_.residuals;
      hessian(j, j) += point_.residuals.dot(rise + stencil_.below[j].residuals - point_.residuals) /
                       (steps[j] * steps[j]);
      for (Eigen::Index k = 0; k < j; ++k) {
        const std::optional<FitPoint> corner =
            misfit_.at(stencil_.above[j].constants + steps[k] * Eigen::VectorXd::Unit(size(), k),
                       {effort_.tolerance}, &point_);
        if (!corner) return false;
        hessian(k, j) = hessian(j, k) +=
            point_.residuals.dot(corner->residuals - stencil_.above[k].residuals - rise) /
            (steps[j] * steps[k]);
      }
    }
    const Eigen::MatrixXd root = covariance_root();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> curvature(
        Eigen::MatrixXd::Identity(size(), size()) + root.transpose() * (hessian - gauss) * root);
    is_minimum_ = curvature.eigenvalues()[0] >= least_curvature;
    const Eigen::MatrixXd axes = root * curvature.eigenvectors();
    inverse_curvature_ =
        axes *
        curvature.eigenvalues().cwiseAbs().cwiseMax(least_curvature).cwiseInverse().asDiagonal() *
        axes.transpose();
    return true;
  }

  [[nodiscard]] FitSummary summary() const {
    return {static_cast<std::size_t>(point_.residuals.size()), static_cast<std::size_t>(size()),
            point_.sum_of_squares()};
  }

  Fit declined(Finding finding) {
    return {{std::move(point_.answer.answer), std::move(finding)}, summary()};
  }
  Fit declined_for_no_minimum() {
    const Status last = misfit_.failure().status;
    return declined({last == Status::out_of_work || last == Status::out_of_evaluations
                         ? last
                         : Status::no_best_fit});
  }
  Fit unidentified(std::vector<std::string> names) {
    return declined({.status = Status::unidentifiable, .names = std::move(names)});
  }

  Fit concluded(const Eigen::VectorXd& errors) {
    CheckedSolution& answer = point_.answer;
    const Eigen::MatrixXd root = covariance_root();
    const double scatter =
        std::sqrt(point_.sum_of_squares() / static_cast<double>(point_.residuals.size() - size()));
    const auto standard_error = [&](const Eigen::RowVectorXd& slopes) {
      return point_.residuals.size() > size() ? scatter * (slopes * root).norm() : std::nan("");
    };
    // Those that the conditions fix, and the outputs.
    std::vector<NamedNumber> numbers = std::move(answer.numbers);
    for (std::size_t n = 0; n < numbers.size(); ++n) {
      Eigen::RowVectorXd slopes(size());
      for (Eigen::Index k = 0; k < size(); ++k)
        slopes[k] = (stencil_.above[k].answer.numbers[n].value -
                     stencil_.below[k].answer.numbers[n].value) /
                    (2 * stencil_.steps[k]);
      numbers[n].error += slopes.cwiseAbs() * errors;
      numbers[n].standard_error = standard_error(slopes);
    }
    double moved = 0;
    for (Eigen::Index k = 0; k < size(); ++k) {
      numbers.push_back({name_of(k), point_.constants[k], errors[k],
                         standard_error(Eigen::RowVectorXd::Unit(size(), k)),
                         stencil_.steps[k] / central_step});
      const ErrorBounds gaps = gaps_between(stencil_.above[k].answer.answer,
                                            stencil_.below[k].answer.answer, answer.errors);
      add_gaps(answer.errors, gaps, errors[k] / (2 * stencil_.steps[k]));
      moved +=
          largest_share(gaps, answer, whole_.functions()) * errors[k] / (2 * stencil_.steps[k]);
    }
    std::ranges::stable_sort(numbers, {}, [&](const NamedNumber& one) {
      return std::ranges::find(whole_.unknowns, one.name) - whole_.unknowns.begin();
    });
    answer.numbers = std::move(numbers);
    answer.finding.estimated_error += moved;
    answer.finding.other_solutions = 0;
    weigh_numbers(answer.finding, answer.numbers, tolerance_);
    note_correlation(root, scatter, answer.finding);
    return {std::move(answer), summary()};
  }

  void note_correlation(const Eigen::MatrixXd& root, double scatter, Finding& finding) const {
    if (finding.status != Status::solved) return;
    finding.names.clear();
    const auto is_vague = [&](Eigen::Index k) {
      return scatter * root.row(k).norm() > std::abs(point_.constants[k]) / 2;
    };
    for (Eigen::Index j = 0; j < size(); ++j) {
      for (Eigen::Index k = 0; k < j; ++k) {
        const double correlation = root.row(j).normalized().dot(root.row(k).normalized());
        if (std::abs(correlation) <
                std::max(strong_correlation, std::abs(finding.fit.correlation)) ||
            !(is_vague(j) || is_vague(k)))
          continue;
        finding.names = {name_of(k), name_of(j)};
        finding.fit.correlation = correlation;
      }
    }
  }

  const System& whole_;
  DataMisfit& misfit_;
  double tolerance_;
  DataMisfit::Effort effort_;
  FitPoint point_;
  Stencil stencil_;
  bool is_minimum_ = false;
  Eigen::MatrixXd inverse_curvature_;
};

}  // namespace

Fit fit_to_data(const System& whole, double tolerance, WorkBudget& budget) try {
  std::optional<Finding> failure;
  // The conditions may be unable to fix the constants that are first left to them.
  for (std::size_t turn = 0; turn < whole.statement->free.size(); ++turn) {
    const FreeConstants free = free_constants(whole, turn);
    DataMisfit misfit(whole, free, budget);
    if (!free.fixed.empty() && turn + 1 < whole.statement->free.size() &&
        !misfit.at(misfit.first_values(), {tuning::coarse}, nullptr)) {
      failure = failure.value_or(misfit.failure());
      continue;
    }
    const RoughFits rough = rough_fits(misfit);
    if (rough.minima.empty()) {
      failure = failure.value_or(
          rough.failure.status == Status::solved ? Finding{Status::no_best_fit} : rough.failure);
      break;
    }
    Fit fit = FinalFit(whole, misfit, tolerance).run(rough.minima[0]);
    const FitPoint& best = rough.minima[0].point;
    fit.answer.finding.fit.was_cut_short = rough.was_cut_short;
    fit.answer.finding.fit.has_twin = std::any_of(
        rough.minima.begin() + 1, rough.minima.end(), [&](const RoughFits::Minimum& one) {
          return one.point.residuals.norm() <
                 (1 + 1e-4) * best.residuals.norm() + 2 * best.errors.norm();
        });
    return fit;
  }
  return {{piecewise_form(whole, {}), failure.value_or(Finding())}};
} catch (const BudgetSpent&) {
  return {{piecewise_form(whole, {}), out_of_work(budget)}};
}

}  // namespace emden
