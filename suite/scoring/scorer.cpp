#include "suite/scoring/scorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "problems/system/system.hpp"
#include "suite/scoring/resolve.hpp"

namespace emden {
namespace {

constexpr std::size_t table_points = 21;
// An iteration towards 0 may end this near it.
constexpr double negligible_magnitude = 1e-100;

// Between the even points a closed form may overflow, which is no fault of an answer.
SampledSolution where_finite(const SampledSolution& sampled) {
  std::vector<SampledSolution::Samples> all;
  for (const auto& [unknown, x, values] : sampled.samples()) {
    SampledSolution::Samples kept{unknown, {}, {}};
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (!std::isfinite(values[i])) continue;
      kept.x.push_back(x[i]);
      kept.values.push_back(values[i]);
    }
    if (!kept.x.empty()) all.push_back(std::move(kept));
  }
  return SampledSolution(std::move(all));
}

}  // namespace

Scorer::Scorer(const Problem& problem, const std::string& classical, int scoring)
    : variable_(problem.variable),
      unknowns_(problem.system->unknowns),
      truth_(problem, problem.time ? "" : classical),
      scoring_(scoring),
      scales_(unknowns_.size()) {
  if (!problem.time) return;
  true_solution_ = field_.emplace(problem, classical).last_row();
  for (int u = 0; u < std::ssize(scales_); ++u) scales_[u] = field_->magnitude(u);
  settle_scales();
}

Scorer::Scorer(const Problem& problem) : Scorer(problem, "", newest_scoring) {
  if (!field_) sample(resolve(truth_, problem.system->axis().left, problem.system->axis().right));
}

Scorer::Scorer(const Problem& problem, const Reference& reference)
    : Scorer(problem, reference.solution, reference.scoring) {
  if (!field_)
    sample({problem.system->axis().left, problem.system->axis().right, reference.points,
            reference.gaps});
}

Scorer::Scorer(const Problem& problem, const Reference& reference, const std::vector<double>& x)
    : Scorer(problem, reference.solution, reference.scoring) {
  if (!field_) sample(x, {});
}

void Scorer::sample(const ScoredPoints& points) {
  sample(points.even(), points.added);
  if (scoring_ != first_scoring) points_ = points;
}

void Scorer::sample(const std::vector<double>& x, const std::vector<double>& added) {
  true_solution_ = truth_.all_at(x);
  at_added_points_ = where_finite(truth_.functions_at(added));

  for (const SampledSolution* sampled : {&true_solution_, &at_added_points_}) {
    for (std::size_t k = 0; k < sampled->samples().size(); ++k) {
      double& scale = scales_[sampled->samples()[k].unknown];
      scale = std::max(scale, sampled->magnitudes()[k]);
    }
  }
  settle_scales();
}

void Scorer::settle_scales() {
  if (const double largest = std::ranges::max(scales_); largest > negligible_magnitude)
    scale_ = largest;
  for (double& scale : scales_)
    if (scale <= negligible_magnitude || scoring_ == first_scoring) scale = scale_;
}

Scorer::Score Scorer::score_field(const Solution& answer) const {
  const TrueField::Errors errors = field_->errors(answer);
  Score score{std::ranges::max(errors.largest), 0, {}, errors.l2};
  for (std::size_t u = 0; u < scales_.size(); ++u)
    score.relative_error = std::max(score.relative_error, errors.largest[u] / scales_[u]);
  const double last = answer.domain().axes[1].right;
  for (const auto& [unknown, all_x, all_values] : true_solution_.samples()) {
    const std::vector<double> x = thinned(all_x, table_points);
    const std::vector<double> truth = thinned(all_values, table_points);
    const std::vector<double> found = answer.evaluate(unknown, x, std::vector(x.size(), last));
    for (std::size_t i = 0; i < x.size(); ++i)
      score.errors.push_back(std::isfinite(found[i]) ? truth[i] - found[i] : HUGE_VAL);
  }
  return score;
}

Scorer::Score Scorer::score(const Solution& answer) const {
  if (field_) return score_field(answer);
  Score score;
  const auto measure = [&](const SampledSolution& truth) {
    SampledSolution::Errors errors = truth.errors(answer);
    score.max_error = std::max(score.max_error, errors.absolute);
    for (std::size_t k = 0; k < errors.at_points.size(); ++k) {
      double largest = 0;
      for (const double error : errors.at_points[k]) largest = std::max(largest, std::abs(error));
      if (std::isfinite(largest)) largest /= scales_[truth.samples()[k].unknown];
      score.relative_error = std::max(score.relative_error, largest);
    }
    return std::move(errors.at_points);
  };
  for (const std::vector<double>& own : measure(true_solution_))
    std::ranges::copy(thinned(own, table_points), std::back_inserter(score.errors));
  measure(at_added_points_);
  if (points_ && knows_any()) {
    if (const std::vector<double> x = points_->on_features_of(answer); !x.empty())
      measure(where_finite(truth_.functions_at(x)));
  }
  return score;
}

void Scorer::require_finite(const std::string& label) const {
  for (const auto& [unknown, x, values] : true_solution_.samples()) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (!std::isfinite(values[i]))
        throw InputError(fmt::format("the known solution of '{}' is not finite at {} = {}", label,
                                     variable_, x[i]));
    }
  }
}

std::vector<TrueValues> Scorer::table() const {
  std::vector<TrueValues> table;
  for (const auto& [unknown, x, values] : true_solution_.samples())
    table.push_back({unknowns_[unknown], thinned(x, table_points), thinned(values, table_points)});
  return table;
}

std::vector<double> Scorer::scales() const {
  std::vector<double> scales;
  for (const SampledSolution::Samples& own : true_solution_.samples())
    scales.push_back(scales_[own.unknown]);
  return scales;
}

std::optional<SampledSolution> true_values_at(const Problem& problem, const Reference& reference,
                                              int unknown, const std::vector<double>& x) {
  const SampledSolution all = TrueSolution(problem, reference.solution).all_at(x);
  const auto known = std::ranges::find(all.samples(), unknown, &SampledSolution::Samples::unknown);
  if (known == all.samples().end()) return std::nullopt;
  if (known->x == x) return SampledSolution({*known});
  SampledSolution::Samples wanted{unknown, x, {}};
  for (const double point : x) {
    const auto same = std::ranges::find(known->x, point);
    if (same == known->x.end()) return std::nullopt;
    wanted.values.push_back(known->values[same - known->x.begin()]);
  }
  return SampledSolution({wanted});
}

}  // namespace emden
