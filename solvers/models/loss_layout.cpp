#include "solvers/models/loss_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace emden {
namespace {

// For one of `rows` residuals of relation number `index`, counting the equations first.
double row_scale(const NetworkSetup& setup, std::size_t index, std::size_t rows) {
  const bool has_divisors = setup.scaling && !setup.units.divisors.empty();
  return 1 / std::sqrt(rows) / (has_divisors ? setup.units.divisors.at(index) : 1);
}

std::span<const Relation> soft_conditions(const LossLayout& layout) {
  if (layout.setup.constraints == Constraints::hard) return {};
  return layout.system->conditions;
}

Points points_of(const System& system, const Relation& condition, Sampling sampling,
                 std::size_t count, double shift) {
  const bool is_initial = condition.region == Relation::Region::initial;
  std::vector<double> along =
      points_along(is_initial ? system.axis() : system.time(), sampling, count, shift);
  if (is_initial) return {std::move(along), std::vector(count, system.time().left)};
  return {std::vector(count, system.axis().left), std::move(along)};
}

// Fits are unweighted, so all data share one unit: the largest of those that are observed.
ScaledResiduals misfit_batch(const LossLayout& layout, const System::Misfit& misfit) {
  const System& system = *layout.system;
  double size = 0;
  for (const System::Misfit& one : system.misfits)
    size = std::max(size, layout.setup.scaling && !layout.setup.units.empty()
                              ? layout.setup.units.sizes.at(one.unknown)
                              : 1);
  std::vector<double> numbers(misfit.count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return {std::make_unique<Collocation>(system, Collocation::Groups{{&misfit.relation, 1}}, numbers,
                                        Quadrature{}),
          std::vector(misfit.count, 1 / std::sqrt(system.statement->data.size()) / size)};
}

}  // namespace

std::size_t condition_points(const System& system, const Relation& condition, std::size_t points) {
  const std::size_t alike =
      std::ranges::count(system.conditions, condition.region, &Relation::region);
  const std::size_t kinds = alike == system.conditions.size() ? 1 : 2;
  return std::max<std::size_t>(1, points / (10 * kinds * alike));
}

LossLayout LossLayout::coarser() const {
  LossLayout layout = *this;
  layout.batch_size = std::max<std::size_t>(batch_size, 480);
  return layout;
}

ScaledResiduals LossLayout::interior_batch(const Points& part, std::size_t total,
                                           bool with_conditions) const {
  const auto conditions = with_conditions ? soft_conditions(*this) : std::span<const Relation>();
  std::vector<double> scales;
  for (std::size_t e = 0; e < equations.size(); ++e)
    scales.insert(scales.end(), part.size(), row_scale(setup, e, equations.size() * total));
  for (std::size_t c = 0; c < conditions.size(); ++c)
    scales.push_back(row_scale(setup, equations.size() + c, conditions.size()));
  if (system->evolves())
    return {std::make_unique<Collocation>(*system, equations, part.x, part.t), std::move(scales)};
  const Axis& axis = system->axis();
  return {std::make_unique<Collocation>(
              *system, Collocation::Groups{equations, conditions}, part.x,
              Quadrature{breaks.empty() ? std::vector{axis.left} : breaks, 16, axis.length() / 2}),
          std::move(scales)};
}

std::vector<ScaledResiduals> LossLayout::batches(std::size_t factor) const {
  if (setup.points < 1 || setup.points > max_points)
    throw InputError(fmt::format("the grid must have from 1 to {} points", max_points));
  return batches(interior_points(system->domain, setup.sampling, factor * setup.points));
}

std::vector<ScaledResiduals> LossLayout::batches(const Points& points, double shift) const {
  std::vector<ScaledResiduals> all;
  std::size_t held = 0;
  const auto add = [&](ScaledResiduals batch) {
    require_tape_size(held += batch.collocation->size());
    all.push_back(std::move(batch));
  };
  const std::size_t each = std::min(batch_size, points.size());
  for (std::size_t first = 0; first < points.size(); first += each)
    add(interior_batch(points.part(first, each), points.size(),
                       !system->evolves() && first + each >= points.size()));
  for (const System::Misfit& misfit : system->misfits) add(misfit_batch(*this, misfit));
  if (!system->evolves()) return all;

  const std::span<const Relation> conditions = soft_conditions(*this);
  std::size_t rows = 0;
  for (const Relation& condition : conditions)
    rows += condition_points(*system, condition, points.size());
  for (std::size_t c = 0; c < conditions.size(); ++c) {
    const Points own = points_of(*system, conditions[c], setup.sampling,
                                 condition_points(*system, conditions[c], points.size()), shift);
    for (std::size_t first = 0; first < own.size(); first += each) {
      const Points part = own.part(first, each);
      add({std::make_unique<Collocation>(*system, conditions.subspan(c, 1), part.x, part.t),
           std::vector(part.size(), row_scale(setup, equations.size() + c, rows))});
    }
  }
  return all;
}

}  // namespace emden
