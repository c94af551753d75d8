#include "reports/statistics/rank_tests.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reports/statistics/distributions.hpp"

namespace emden {
namespace {

constexpr std::size_t max_exact_differences = 100;

std::vector<std::size_t> rising_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return values[index]; });
  return order;
}

// Variances computed from the ranks themselves need no separate correction for ties.
double squares_about(double centre, std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += (value - centre) * (value - centre);
  return sum;
}

double normal_p(double distance_from_mean, double variance) {
  if (variance <= 0) return 1;
  return std::min(1.0, 2 * normal_tail((std::abs(distance_from_mean) - 0.5) / std::sqrt(variance)));
}

// The chance that ranks, each kept with probability 1/2, sum to `limit` or less.
double exact_lower_tail(std::span<const double> rank, double limit) {
  // Twice a mean rank is a whole number.
  std::vector<double> ways(static_cast<std::size_t>(2 * limit) + 1);
  ways[0] = 1;
  for (const double value : rank) {
    const auto step = static_cast<std::size_t>(2 * value);
    for (std::size_t sum = ways.size() - 1; sum >= step; --sum) ways[sum] += ways[sum - step];
  }
  return std::ldexp(std::accumulate(ways.begin(), ways.end(), 0.0), -static_cast<int>(rank.size()));
}

}  // namespace

std::vector<double> ranks(std::span<const double> values) {
  const std::vector<std::size_t> order = rising_order(values);
  std::vector<double> rank(values.size());
  for (std::size_t first = 0; first < order.size();) {
    std::size_t end = first + 1;
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    const double shared = static_cast<double>(first + end + 1) / 2;
    for (; first < end; ++first) rank[order[first]] = shared;
  }
  return rank;
}

SignedRank wilcoxon(std::span<const double> differences) {
  std::vector<double> sizes;
  std::vector<bool> positive;
  for (const double difference : differences) {
    if (difference == 0) continue;
    sizes.push_back(std::abs(difference));
    positive.push_back(difference > 0);
  }
  if (sizes.empty()) return {};
  const std::vector<double> rank = ranks(sizes);
  double above = 0;
  double below = 0;
  for (std::size_t i = 0; i < rank.size(); ++i) (positive[i] ? above : below) += rank[i];
  const double p = rank.size() <= max_exact_differences
                       ? std::min(1.0, 2 * exact_lower_tail(rank, std::min(above, below)))
                       : normal_p((above - below) / 2, squares_about(0, rank) / 4);
  return {p, (above - below) / (above + below)};
}

RankSum mann_whitney(std::span<const double> a, std::span<const double> b) {
  if (a.empty() || b.empty()) return {};
  std::vector<double> pooled(a.begin(), a.end());
  pooled.insert(pooled.end(), b.begin(), b.end());
  const std::vector<double> rank = ranks(pooled);
  const auto m = static_cast<double>(a.size());
  const auto n = static_cast<double>(b.size());
  const double u = std::accumulate(rank.begin() + std::ssize(a), rank.end(), 0.0) - n * (n + 1) / 2;
  const double variance = m * n * squares_about((m + n + 1) / 2, rank) / ((m + n) * (m + n - 1));
  return {normal_p(u - m * n / 2, variance), u / (m * n)};
}

Friedman friedman(const std::vector<std::vector<double>>& blocks) {
  if (blocks.empty()) return {};
  const auto n = static_cast<double>(blocks.size());
  const auto k = static_cast<double>(blocks.front().size());
  Friedman result{std::vector<double>(blocks.front().size())};
  double spread = 0;
  for (const std::vector<double>& block : blocks) {
    const std::vector<double> rank = ranks(block);
    spread += squares_about((k + 1) / 2, rank);
    for (std::size_t j = 0; j < rank.size(); ++j) result.mean_ranks[j] += rank[j];
  }
  for (double& rank : result.mean_ranks) rank /= n;
  if (spread == 0) return result;
  result.chi_squared = (k - 1) * n * n * squares_about((k + 1) / 2, result.mean_ranks) / spread;
  result.p = chi_squared_tail(result.chi_squared, k - 1);
  return result;
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double highest = 0;
  for (const std::size_t index : rising_order(p_values)) {
    highest = std::max(highest, remaining-- * p_values[index]);
    adjusted[index] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace emden
