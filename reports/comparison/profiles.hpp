#pragma once

#include <span>
#include <vector>

#include "reports/comparison/ranking.hpp"
#include "reports/render/figure.hpp"

// A comparison's figures. Each panel highlights at most five solvers, over the others in grey.
namespace emden {

/// Solvers placed lower than this are in the tables only.
inline constexpr std::size_t max_solvers_drawn = 30;

/// The median error against evaluations on one problem, with quartile bands.
[[nodiscard]] Figure convergence_figure(const ComparisonData& comparison, const Ranking& ranking,
                                        std::size_t problem);
[[nodiscard]] Figure error_boxes(const ComparisonData& comparison, std::size_t problem);

/// For each standing in turn, the share of something reached at each x. Problems weigh equally.
struct Profile {
  std::vector<double> x;
  std::vector<std::vector<double>> shares;
};

/// The share of (run, target) pairs reached within x evaluations, for targets from 1e-1 to 1e-8.
[[nodiscard]] Profile runtime_distribution(const Ranking& ranking);
/// Moré and Wild (2009): the share of runs that hit the target within x (n + 1) evaluations, for
/// a problem whose own network has n weights.
[[nodiscard]] Profile data_profile(const ComparisonData& comparison, const Ranking& ranking);
/// Dolan and Moré (2002): the share of runs that hit the target within x times the evaluations
/// of the quickest solver with the same seed.
[[nodiscard]] Profile performance_profile(const ComparisonData& comparison, const Ranking& ranking);

[[nodiscard]] Figure profile_figure(const ComparisonData& comparison, const Ranking& ranking,
                                    const Profile& profile, const std::string& x_label,
                                    const std::string& y_label);

}  // namespace emden
