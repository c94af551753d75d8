#pragma once

#include <span>
#include <vector>

// Values may be infinite, but not NaN. Every p-value is two-sided.
namespace emden {

/// Ranks from 1 for the smallest. Ties share their mean rank.
[[nodiscard]] std::vector<double> ranks(std::span<const double> values);

struct SignedRank {
  double p = 1;
  double lean = 0;  ///< From -1, if all differences are negative, to 1.
};

/// Wilcoxon's signed-rank test, with zeros dropped. Up to 100 differences it is exact, also with
/// ties; beyond that it is the normal approximation with corrections for ties and continuity.
[[nodiscard]] SignedRank wilcoxon(std::span<const double> differences);

struct RankSum {
  double p = 1;
  /// Vargha and Delaney's A12: the chance that a value of `a` is below one of `b`; ties count half.
  double chance_lower = 0.5;
};

/// Mann and Whitney's test, by the normal approximation with corrections for ties and continuity.
[[nodiscard]] RankSum mann_whitney(std::span<const double> a, std::span<const double> b);

struct Friedman {
  std::vector<double> mean_ranks;
  double chi_squared = 0;
  double p = 1;
};

/// Friedman's test with the correction for ties. Each block holds one value for each treatment.
[[nodiscard]] Friedman friedman(const std::vector<std::vector<double>>& blocks);

/// Holm's adjusted p-values, in the order given.
[[nodiscard]] std::vector<double> holm(std::span<const double> p_values);

}  // namespace emden
