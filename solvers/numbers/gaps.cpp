#include "solvers/numbers/gaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace emden {
namespace {

constexpr std::array sample_shares{1e-3, 0.27, 0.62, 1 - 1e-9};

}  // namespace

std::vector<double> piece_samples(std::span<const double> mesh) {
  std::vector<double> x;
  for (std::size_t piece = 1; piece < mesh.size(); ++piece)
    for (const double share : sample_shares)
      x.push_back(std::lerp(mesh[piece - 1], mesh[piece], share));
  return x;
}

std::vector<double> largest_by_piece(std::span<const double> values) {
  std::vector<double> largest(values.size() / sample_shares.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    double& own = largest[i / sample_shares.size()];
    own = std::isnan(values[i]) ? HUGE_VAL : std::max(own, std::abs(values[i]));
  }
  return largest;
}

ErrorBounds gaps_between(const Piecewise& one, const Piecewise& other, const ErrorBounds& like) {
  ErrorBounds gaps = like;
  const std::vector<double> x = piece_samples(like.mesh);
  std::vector<double> first(x.size());
  std::vector<double> second(x.size());
  for (int u = 0; u < std::ssize(like.errors); ++u) {
    for (std::size_t order = 0, levels = like.levels(u); order < levels; ++order) {
      for (const auto& [function, values] : {std::pair{&one, &first}, std::pair{&other, &second}}) {
        Derivatives wanted;
        wanted.want(static_cast<int>(order), values->data());
        sample_pieces(function->pieces[u], nullptr, x, wanted);
      }
      std::ranges::transform(first, second, first.begin(), std::minus());
      const std::vector<double> largest = largest_by_piece(first);
      for (std::size_t piece = 0; piece < largest.size(); ++piece)
        gaps.errors[u][piece * levels + order] = largest[piece];
    }
  }
  return gaps;
}

double largest_share(const ErrorBounds& gaps, const CheckedSolution& answer, int functions) {
  const std::vector<double> x = piece_samples(gaps.mesh);
  double largest = 0;
  for (int u = 0; u < functions; ++u) {
    const std::vector<double> sizes = largest_by_piece(answer.answer.evaluate(u, x));
    for (std::size_t piece = 0; piece < sizes.size() && answer.scales[u] > 0; ++piece)
      if (const double gap = gaps.errors[u][piece * gaps.levels(u)]; std::isfinite(gap))
        largest = std::max(largest, gap / std::max(answer.scales[u], sizes[piece]));
  }
  return largest;
}

void add_gaps(ErrorBounds& bounds, const ErrorBounds& gaps, double factor) {
  for (std::size_t u = 0; u < gaps.errors.size(); ++u)
    for (std::size_t i = 0; i < gaps.errors[u].size(); ++i)
      bounds.errors[u][i] += factor * gaps.errors[u][i];
}

}  // namespace emden
