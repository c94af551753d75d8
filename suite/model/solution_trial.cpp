#include "suite/model/solution_trial.hpp"

#include <algorithm>

namespace emden {
namespace {

constexpr std::size_t chunk = 64;
using Chunk = std::array<double, chunk>;

// Adds the series' values, by Clenshaw's recurrence.
void add_series(std::span<const double> series, const Chunk& s, std::size_t count, Chunk& values) {
  Chunk next;
  Chunk after;
  std::fill_n(next.begin(), count, 0.0);
  std::fill_n(after.begin(), count, 0.0);
  for (std::size_t k = series.size() - 1; k > 0; --k) {
    for (std::size_t i = 0; i < count; ++i) {
      const double here = 2 * s[i] * next[i] + (series[k] - after[i]);
      after[i] = next[i];
      next[i] = here;
    }
  }
  for (std::size_t i = 0; i < count; ++i) values[i] += s[i] * next[i] + (series[0] - after[i]);
}

void differentiate_series(std::vector<double>& series) {
  double next = 0;
  double after = 0;
  for (std::size_t k = series.size() - 1; k > 0; --k) {
    const double here = after + 2 * static_cast<double>(k) * series[k];
    series[k] = next;
    after = next;
    next = here;
  }
  series[0] = next / 2;
  series.pop_back();
}

}  // namespace

void sample_piece(const Piece& piece, const Activation* activation, std::span<const double> x,
                  const Derivatives& wanted) {
  Chunk s;
  std::array<Chunk, most_derivative + 1> values;
  Derivatives local;
  for (int order = 0; order <= wanted.highest; ++order)
    if (wanted.out[order] != nullptr) local.want(order, values[order].data());
  thread_local std::vector<double> series;
  for (std::size_t start = 0; start < x.size(); start += chunk) {
    const std::size_t count = std::min(chunk, x.size() - start);
    for (std::size_t i = 0; i < padded(count); ++i)
      s[i] = i < count ? (x[start + i] - piece.centre) / piece.half : 0;
    if (!piece.neurons.empty()) network_sum(*activation, piece.neurons, {s.data(), count}, local);
    series = piece.series;
    double scale = 1;
    for (int order = 0; order <= wanted.highest; ++order, scale /= piece.half) {
      if (order > 0 && !series.empty()) differentiate_series(series);
      if (wanted.out[order] == nullptr) continue;
      if (piece.neurons.empty()) std::fill_n(values[order].begin(), count, 0.0);
      if (!series.empty()) add_series(series, s, count, values[order]);
      for (std::size_t i = 0; i < count; ++i)
        wanted.out[order][start + i] = scale * values[order][i];
    }
  }
}

std::size_t piece_at(std::span<const Piece> pieces, double x) {
  return std::ranges::lower_bound(pieces.first(pieces.size() - 1), x, {}, &Piece::right) -
         pieces.begin();
}

void sample_pieces(std::span<const Piece> pieces, const Activation* activation,
                   std::span<const double> x, const Derivatives& wanted) {
  for (std::size_t start = 0, end = 0; start < x.size(); start = end) {
    const Piece& piece = pieces[piece_at(pieces, x[start])];
    for (++end; end < x.size() && x[end] > piece.left && x[end] <= piece.right;) ++end;
    sample_piece(piece, activation, x.subspan(start, end - start), wanted.from(start));
  }
}

std::vector<double> mesh_of(const Solution& solution) {
  std::vector<double> mesh;
  for (const Piece& piece : solution.pieces[0]) {
    if (mesh.empty()) mesh.push_back(piece.left);
    mesh.push_back(piece.right);
  }
  return mesh;
}

const Activation* activation_of(const Solution& solution) {
  return solution.activation.empty() ? nullptr : &find_activation(solution.activation);
}

}  // namespace emden
