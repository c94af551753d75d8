#include "suite/scoring/true_solution.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "problems/files/known_solution.hpp"

namespace emden {

TrueSolution::TrueSolution(const Problem& problem, const std::string& classical)
    : unknowns_(static_cast<int>(problem.system->unknowns.size())), known_(problem.known_solution) {
  if (!classical.empty()) classical_ = Solution::from_json(nlohmann::json::parse(classical));
}

SampledSolution TrueSolution::functions_at(const std::vector<double>& x) const {
  if (classical_) return SampledSolution::of(*classical_, unknowns_, x);
  std::vector<SampledSolution::Samples> all;
  for (int unknown = 0; unknown < unknowns_; ++unknown) {
    if (known_->has_exact(unknown))
      all.push_back({unknown, x, x.empty() ? x : known_->exact(unknown, x)});
  }
  return SampledSolution(std::move(all));
}

SampledSolution TrueSolution::all_at(const std::vector<double>& x) const {
  std::vector<SampledSolution::Samples> all = functions_at(x).samples();
  for (int unknown = 0; unknown < unknowns_; ++unknown) {
    const auto given = known_->reference(unknown);
    if (classical_ || known_->has_exact(unknown) || given.empty()) continue;
    std::vector<std::pair<double, double>> points(given.begin(), given.end());
    std::ranges::sort(points);
    SampledSolution::Samples& samples = all.emplace_back(SampledSolution::Samples{unknown, {}, {}});
    for (const auto& [point, value] : points) {
      samples.x.push_back(point);
      samples.values.push_back(value);
    }
  }
  std::ranges::sort(all, {}, &SampledSolution::Samples::unknown);
  return SampledSolution(std::move(all));
}

}  // namespace emden
