#include "solvers/units.hpp"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <utility>

#include "solvers/classical.hpp"
#include "solvers/evolution/checked_evolution.hpp"
#include "solvers/models/loss_layout.hpp"

namespace emden {
namespace {

constexpr double rough_tolerance = 1e-3;
constexpr double rough_work = 3e9;  // about a second
constexpr double rough_numbers = 3e7;

int rough_count(const System& system) { return system.evolves() ? 2000 : 15; }

double order_of_magnitude(double value) {
  return std::isnormal(value) ? std::pow(10.0, std::round(std::log10(value))) : 1;
}

std::optional<CheckedSolution> rough_solution(const System& system) {
  if (system.structure.extrapolates || system.evolves()) return std::nullopt;
  WorkBudget budget{Budget(INT64_MAX), rough_work, rough_numbers, {}};
  CheckedSolution rough = solve_whole(system, rough_tolerance, budget).answer;
  if (rough.errors.empty()) return std::nullopt;
  return rough;
}

// Empty if there is no rough solution.
std::vector<double> rough_evolution_sizes(const System& system) {
  WorkBudget budget{Budget(INT64_MAX), rough_work, rough_numbers, {}};
  const CheckedEvolution rough = solve_evolution(system, rough_tolerance, {}, budget);
  return rough.errors.empty() ? std::vector<double>() : rough.scales;
}

struct ConstantTrial final : TrialFunction {
  explicit ConstantTrial(std::vector<double> given) : constants(std::move(given)) {}
  void sample(const Site& site) override {
    site.values.for_each([&](Order order, double* out) {
      std::fill_n(out, site.x.size, order == Order{} ? constants[site.unknown] : 0);
    });
  }
  std::vector<double> constants;
};

// These equations and the conditions on a few points. In x and t, each condition is a batch.
std::vector<ScaledResiduals> rough_batches(const System& system,
                                           std::span<const Relation> equations) {
  return LossLayout{&system, equations, {.points = rough_count(system)}}.batches(1);
}

// The product of the half lengths that a probe's derivatives divide by.
double lengths_in(const System& system, const Sensitivity& term) {
  return std::pow(system.axis().length() / 2, term.order) *
         std::pow(system.time().length() / 2, term.time_order);
}

// The size at which each unknown would by itself meet the conditions that read it.
std::vector<double> sizes_in_conditions(const System& system) {
  std::vector<double> sizes(system.unknowns.size());
  ConstantTrial zero(sizes);
  for (ScaledResiduals& batch : rough_batches(system, {})) {
    batch.sum_of_squares(zero);
    for (const Sensitivity& term : batch.collocation->linearise()) {
      double& size = sizes[term.site->unknown];
      if (term.slopes.size > 1 && !system.evolves()) continue;  // an integral
      term.for_each([&](std::size_t, int row, int, double slope) {
        const double own = std::abs(batch.raw[row] / slope) * lengths_in(system, term);
        if (std::isfinite(own)) size = std::max(size, own);
      });
    }
  }
  return sizes;
}

// For each residual, the sum over its probes of |slope| size / half^order.
std::vector<double> residual_changes(const System& system, TrialFunction& near,
                                     const std::vector<double>& sizes) {
  std::vector<double> changes;
  for (ScaledResiduals& batch :
       rough_batches(system, system.evolves() ? system.equations : system.weighted_relaxed)) {
    batch.sum_of_squares(near);
    const std::size_t first = changes.size();
    changes.resize(first + batch.raw.size());
    for (const Sensitivity& term : batch.collocation->linearise()) {
      const double unit = sizes[term.site->unknown] / lengths_in(system, term);
      term.for_each([&](std::size_t, int row, int, double slope) {
        if (std::isfinite(slope)) changes[first + row] += std::abs(slope) * unit;
      });
    }
  }
  return changes;
}

}  // namespace

Units choose_units(const System& system) {
  const std::optional<CheckedSolution> rough = rough_solution(system);
  Units units;
  if (rough) units.sizes = rough->scales;
  if (system.evolves()) units.sizes = rough_evolution_sizes(system);
  if (units.empty()) units.sizes = sizes_in_conditions(system);
  for (std::size_t k = 0; k < system.posing.sought.size(); ++k)
    units.sizes[system.functions() + k] =
        std::abs(system.parameters[system.posing.sought[k]].value);
  std::ranges::transform(units.sizes, units.sizes.begin(), order_of_magnitude);
  const Solution near = rough ? Solution(rough->answer) : Solution();
  const std::unique_ptr<TrialFunction> trial =
      rough ? near.trial_function() : std::make_unique<ConstantTrial>(units.sizes);
  std::vector<double> changes = residual_changes(system, *trial, units.sizes);
  // The median, since a singular coefficient is large at a few points only.
  auto add_divisor = [&, next = changes.begin()](std::size_t rows) mutable {
    const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(rows));
    units.divisors.push_back(order_of_magnitude(boost::math::statistics::median(first, next)));
  };
  for (std::size_t e = 0; e < system.equations.size(); ++e) add_divisor(rough_count(system));
  for (const Relation& condition : system.conditions)
    add_divisor(system.evolves() ? condition_points(system, condition, rough_count(system)) : 1);
  return units;
}

NetworkSetup with_units(NetworkSetup setup, const System& system) {
  if (setup.scaling && setup.units.empty()) setup.units = choose_units(system);
  return setup;
}

}  // namespace emden
