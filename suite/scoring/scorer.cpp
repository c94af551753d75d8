#include "suite/scoring/scorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "problems/files/known_solution.hpp"

namespace emden {
namespace {

// Stored errors depend on these points to the last bit.
std::vector<double> study_points(const Problem& problem) {
  constexpr int intervals = 200;
  std::vector<double> x(intervals + 1);
  for (int i = 0; i <= intervals; ++i)
    x[i] = std::lerp(problem.left, problem.right, 1.0 * i / intervals);
  return x;
}

// At most 21 of the values, evenly spread, with the first and the last.
std::vector<double> tabulated(const std::vector<double>& values) {
  std::vector<double> picked(std::min<std::size_t>(values.size(), 21), values.front());
  for (std::size_t i = 1; i < picked.size(); ++i)
    picked[i] = values[i * (values.size() - 1) / (picked.size() - 1)];
  return picked;
}

SampledSolution sample_truth(const Problem& problem, const Reference& reference,
                             const std::vector<double>& x) {
  if (!reference.solution.empty())
    return SampledSolution::of(Solution::from_json(nlohmann::json::parse(reference.solution)),
                               problem.unknowns.size(), x);
  const KnownSolution& known = *problem.known_solution;
  std::vector<SampledSolution::Samples> all;
  for (int unknown = 0; unknown < std::ssize(problem.unknowns); ++unknown) {
    if (known.has_exact(unknown)) {
      all.push_back({unknown, x, known.exact(unknown, x)});
    } else if (const auto given = known.reference(unknown); !given.empty()) {
      std::vector<std::pair<double, double>> points(given.begin(), given.end());
      std::ranges::sort(points);
      SampledSolution::Samples& samples =
          all.emplace_back(SampledSolution::Samples{unknown, {}, {}});
      for (const auto& [point, value] : points) {
        samples.x.push_back(point);
        samples.values.push_back(value);
      }
    }
  }
  return SampledSolution(std::move(all));
}

}  // namespace

Scorer::Scorer(const Problem& problem, const Reference& reference)
    : Scorer(problem, reference, study_points(problem)) {}

Scorer::Scorer(const Problem& problem, const Reference& reference, const std::vector<double>& x)
    : variable_(problem.variable),
      unknowns_(problem.unknowns),
      true_solution_(sample_truth(problem, reference, x)) {}

Scorer::Score Scorer::score(const Solution& answer) const {
  const SampledSolution::Errors errors = true_solution_.errors(answer);
  Score score{errors.absolute, {}};
  for (const std::vector<double>& own : errors.at_points)
    std::ranges::copy(tabulated(own), std::back_inserter(score.errors));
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
    table.push_back({unknowns_[unknown], tabulated(x), tabulated(values)});
  return table;
}

double Scorer::scale() const {
  const double scale = knows_any() ? std::ranges::max(true_solution_.magnitudes()) : 0;
  return scale > 0 ? scale : 1;
}

std::optional<SampledSolution> true_values_at(const Problem& problem, const Reference& reference,
                                              int unknown, const std::vector<double>& x) {
  const SampledSolution all = sample_truth(problem, reference, x);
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
