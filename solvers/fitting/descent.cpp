#include "solvers/fitting/descent.hpp"

#include <algorithm>
#include <numeric>

#include "core/numerics/ridge.hpp"

namespace emden {
namespace {

constexpr DataMisfit::Effort rough_effort{1e-7};
constexpr double forward_step = 1e-4;  // of a constant's scale
constexpr int max_descent_steps = 100;
// Other starts lie within this factor of the first values. The best few of them are descended from.
constexpr double start_factor = 5;
constexpr int starts_a_constant = 12;
constexpr std::size_t descents = 4;

using Minimum = RoughFits::Minimum;

std::optional<Eigen::MatrixXd> forward_slopes(DataMisfit& misfit, const FitPoint& point,
                                              const Eigen::VectorXd& scales) {
  Eigen::MatrixXd slopes(point.residuals.size(), scales.size());
  for (Eigen::Index k = 0; k < scales.size(); ++k) {
    std::optional<FitPoint> moved;
    for (double step = forward_step * scales[k]; !moved; step = -step) {
      moved = misfit.at(point.constants + step * Eigen::VectorXd::Unit(scales.size(), k),
                        rough_effort, &point);
      if (!moved && step < 0) return std::nullopt;
      if (moved) slopes.col(k) = (moved->residuals - point.residuals) / step;
    }
  }
  return slopes;
}

bool is_in_basin(const Minimum& known, const Eigen::VectorXd& constants, const DataMisfit& misfit) {
  const Eigen::VectorXd scales = misfit.scales(known.point.constants, known.slopes);
  return ((constants - known.point.constants).cwiseAbs().array() < 0.1 * scales.array()).all();
}

// Nothing if it runs into a known minimum. A constant's steps are relative to its size, and so can
// take it through orders of magnitude.
std::optional<Minimum> descend(DataMisfit& misfit, FitPoint point, std::span<const Minimum> known) {
  Eigen::MatrixXd slopes;
  double damping = 0.1;
  for (int iteration = 0; iteration < max_descent_steps; ++iteration) {
    if (std::ranges::any_of(
            known, [&](const Minimum& one) { return is_in_basin(one, point.constants, misfit); }))
      return std::nullopt;
    std::optional<Eigen::MatrixXd> next_slopes =
        forward_slopes(misfit, point, misfit.scales(point.constants, slopes));
    if (!next_slopes) break;
    slopes = std::move(*next_slopes);
    const Eigen::VectorXd sizes = misfit.scales(point.constants, {});
    const RowMatrix scaled = slopes * sizes.asDiagonal();
    const double before = point.sum_of_squares();
    for (double growth = 2;; damping *= growth, growth *= 2) {
      Ridge ridge;
      ridge.factor(scaled, Eigen::VectorXd::Constant(
                               sizes.size(), damping * std::sqrt(before) + 1e-9 * scaled.norm()));
      const Eigen::VectorXd step = ridge.step(point.residuals);
      const double promised = before - (point.residuals + scaled * step).squaredNorm();
      if (!(promised > 1e-7 * before + point.errors.squaredNorm()))
        return Minimum{std::move(point), std::move(slopes)};
      std::optional<FitPoint> trial =
          misfit.at(point.constants + step.cwiseProduct(sizes), rough_effort, &point);
      const double gain = trial ? (before - trial->sum_of_squares()) / promised : 0;
      if (gain < 0.05) continue;
      damping *= gain > 0.7 ? 0.25 : gain < 0.3 ? 1.5 : 1;
      point = std::move(*trial);
      break;
    }
  }
  if (slopes.size() == 0) return std::nullopt;
  return Minimum{std::move(point), std::move(slopes)};
}

// Evenly spread in the logarithms, by the additive recurrence of Roberts.
Eigen::VectorXd other_start(const Eigen::VectorXd& first, int number) {
  double root = 2;
  for (int k = 0; k < 30; ++k)
    root = std::pow(1 + root, 1.0 / static_cast<double>(first.size() + 1));
  Eigen::VectorXd start = first;
  for (Eigen::Index k = 0; k < first.size(); ++k) {
    const double share = 2 * std::fmod(0.5 + number / std::pow(root, k + 1), 1.0) - 1;
    start[k] = first[k] != 0 ? first[k] * std::pow(start_factor, share) : share;
  }
  return start;
}

// A long wave can be matched only from nearly its true frequency, and a short part of it from afar.
Eigen::VectorXd fit_of_early_data(DataMisfit& misfit, const FitPoint* near) {
  struct Restore {
    DataMisfit& misfit;
    ~Restore() { misfit.look_at(1); }
  } const restore{misfit};
  Eigen::VectorXd constants = misfit.first_values();
  for (const double share : {1.0 / 256, 1.0 / 64, 1.0 / 16, 1.0 / 4}) {
    std::optional<FitPoint> start =
        misfit.look_at(share) ? misfit.at(constants, rough_effort, near) : std::nullopt;
    if (const std::optional<Minimum> found =
            start ? descend(misfit, std::move(*start), {}) : std::nullopt)
      constants = found->point.constants;
  }
  return constants;
}

// Two rates of like size may trade places, as those of uptake and removal do.
std::vector<Eigen::VectorXd> with_two_exchanged(const Eigen::VectorXd& constants) {
  std::vector<Eigen::VectorXd> starts;
  for (Eigen::Index j = 0; j < constants.size(); ++j) {
    for (Eigen::Index k = 0; k < j && starts.size() < 6; ++k) {
      if (const double ratio = constants[j] / constants[k]; !(ratio > 1e-2 && ratio < 1e2))
        continue;
      Eigen::VectorXd& start = starts.emplace_back(constants);
      std::swap(start[j], start[k]);
    }
  }
  return starts;
}

void put_least_first(std::vector<Minimum>& minima) {
  for (Minimum& other : minima) {
    const FitPoint& best = minima[0].point;
    if (other.point.residuals.norm() < (1 - 1e-4) * best.residuals.norm() - 2 * best.errors.norm())
      std::swap(other, minima[0]);
  }
}

}  // namespace

RoughFits rough_fits(DataMisfit& misfit) {
  RoughFits fits;
  const auto descend_from = [&](FitPoint start) {
    if (std::optional<Minimum> found = descend(misfit, std::move(start), fits.minima))
      fits.minima.push_back(std::move(*found));
  };
  std::optional<FitPoint> first = misfit.at(misfit.first_values(), rough_effort, nullptr);
  fits.failure = misfit.failure();
  if (first) descend_from(*first);
  const FitPoint* const at_first = first ? &*first : nullptr;
  WorkBudget& budget = misfit.budget();
  try {
    budget.with_share((budget.max_work - budget.work) / 4, [&] {
      std::vector<FitPoint> starts;
      const double enough = std::midpoint(budget.work, budget.max_work);
      for (int number = 1;
           budget.work < enough &&
           number <= starts_a_constant * std::min<Eigen::Index>(misfit.first_values().size(), 8);
           ++number) {
        std::optional<FitPoint> start =
            misfit.at(other_start(misfit.first_values(), number), {1e-4}, at_first);
        if (start) starts.push_back(std::move(*start));
      }
      std::ranges::stable_sort(starts, {}, &FitPoint::sum_of_squares);
      const auto try_from = [&](const Eigen::VectorXd& constants, const FitPoint* near) {
        if (std::optional<FitPoint> start = misfit.at(constants, rough_effort, near))
          descend_from(std::move(*start));
      };
      for (std::size_t k = 0; k < std::min(descents, starts.size()); ++k)
        try_from(starts[k].constants, &starts[k]);
      if (const Eigen::VectorXd early = fit_of_early_data(misfit, at_first);
          early != misfit.first_values())
        try_from(early, at_first);
      if (fits.minima.empty()) return;
      put_least_first(fits.minima);
      const FitPoint best = fits.minima[0].point;
      for (const Eigen::VectorXd& start : with_two_exchanged(best.constants))
        try_from(start, &best);
    });
  } catch (const BudgetSpent&) {
    if (fits.minima.empty()) throw;
    fits.was_cut_short = true;
  }
  put_least_first(fits.minima);
  return fits;
}

}  // namespace emden
