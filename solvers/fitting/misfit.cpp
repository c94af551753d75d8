#include "solvers/fitting/misfit.hpp"

#include <algorithm>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/numbers.hpp"

namespace emden {
namespace {

// What a solve costs before its first step, in the budget's operations.
constexpr double posing_work = 3e5;

}  // namespace

DataMisfit::DataMisfit(const System& whole, FreeConstants free, WorkBudget& budget)
    : whole_(whole), budget_(budget), free_(std::move(free)), first_values_(free_.fitted.size()) {
  for (Eigen::Index k = 0; k < first_values_.size(); ++k)
    first_values_[k] = whole.parameters[free_.fitted[k]].value;
  for (const Observation& one : whole.statement->data)
    data_norm_ = std::hypot(data_norm_, one.value);
}

std::optional<FitPoint> DataMisfit::at(const Eigen::VectorXd& constants, Effort effort,
                                       const FitPoint* near) {
  budget_.spend(posing_work);
  Assignments values;
  for (Eigen::Index k = 0; k < constants.size(); ++k)
    values.emplace_back(free_.fitted[k], constants[k]);
  std::optional<System> system;
  CheckedSolution found;
  try {
    system = reposed(
        whole_, {.sought = free_.fixed, .cuts = whole_.posing.cuts, .has_outputs = effort.is_full},
        values);
    const CheckedSolution start =
        near != nullptr ? carried_over(near->answer, whole_, *system) : CheckedSolution();
    const Neighbour neighbour{.terms = {{&start.answer}}, .cuts = start.cuts};
    // A trial step may lead to constants at which the solution is wild.
    found = budget_.with_share(
        (near == nullptr || effort.is_full ? tuning::unlikely_share : 1e-2) * budget_.whole_work,
        [&] {
          return std::move(solve_once(*system,
                                      {std::max(effort.tolerance, 1e-9), effort.tolerance, false,
                                       near != nullptr ? &neighbour : nullptr},
                                      budget_)[0]);
        });
  } catch (const InputError& fault) {  // such as the root of a constant that has turned negative
    if (near == nullptr && constants == first_values_) throw;
    failure_ = {.status = Status::solver_failed, .failure = fault.what()};
    return std::nullopt;
  }
  if (budget_.out_of_evaluations) throw BudgetSpent();
  failure_ = found.finding;
  FitPoint point{constants, {}, {}, {}};
  if (found.errors.empty() || found.finding.estimated_error > tuning::rough) return std::nullopt;
  if (!compare(*system, found, point)) {
    failure_ = {Status::no_best_fit};
    return std::nullopt;
  }
  point.answer = carried_over(std::move(found), *system, whole_);
  return point;
}

bool DataMisfit::look_at(double share) {
  std::vector<double> x;
  for (const Observation& one : whole_.statement->data) x.push_back(one.x);
  const std::ptrdiff_t fewest = std::min<std::ptrdiff_t>(3 * first_values_.size(), std::ssize(x));
  if (share < 1 && 4 * fewest > std::ssize(x)) return false;
  const std::ptrdiff_t count =
      std::max(fewest, static_cast<std::ptrdiff_t>(share * static_cast<double>(x.size())));
  std::ranges::nth_element(x, x.begin() + count - 1);
  return std::exchange(horizon_, x[count - 1]) != x[count - 1];
}

bool DataMisfit::compare(const System& system, const CheckedSolution& answer,
                         FitPoint& point) const {
  const std::vector<Observation>& data = whole_.statement->data;
  const AxisMap map =
      written_map(system, constants_in(system, answer.answer)).value_or(AxisMap{}).inverse();
  const Axis axis = answer.answer.axis();
  point.residuals.resize(std::ssize(data));
  point.errors.resize(std::ssize(data));
  std::vector<std::vector<double>> places(system.functions());
  for (const Observation& one : data)
    if (!axis.contains(places[one.unknown].emplace_back(map(one.x)))) return false;
  std::vector<std::vector<double>> values(places.size());
  for (int u = 0; u < system.functions(); ++u) values[u] = answer.answer.evaluate(u, places[u]);
  for (auto i = std::ssize(data); i-- > 0;) {
    const int u = data[i].unknown;
    point.residuals[i] = data[i].x <= horizon_ ? values[u].back() - data[i].value : 0;
    point.errors[i] = answer.errors.at(u, 0, map(data[i].x));
    values[u].pop_back();
  }
  return point.residuals.allFinite();
}

Eigen::VectorXd DataMisfit::scales(const Eigen::VectorXd& constants,
                                   const Eigen::MatrixXd& slopes) const {
  Eigen::VectorXd found(constants.size());
  for (Eigen::Index k = 0; k < found.size(); ++k) {
    // One that passes 0 keeps a little of the size that it started with.
    found[k] = std::max(std::abs(constants[k]),
                        first_values_[k] != 0 ? tuning::rough * std::abs(first_values_[k]) : 1);
    const double reach = slopes.size() > 0 ? data_norm_ / slopes.col(k).norm() : 0;
    if (reach > 0) found[k] = std::min(found[k], reach);
  }
  return found;
}

}  // namespace emden
