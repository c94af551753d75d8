#include "solvers/models/piecewise.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/numerics/chebyshev.hpp"

namespace emden {
namespace {

constexpr std::size_t chunk = chebyshev_batch;
using Chunk = std::array<double, chunk>;

}  // namespace

void sample_piece(const Piece& piece, const Activation* activation, std::span<const double> x,
                  const Derivatives& wanted) {
  Chunk s;
  std::array<Chunk, max_derivative + 1> values;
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
      if (order > 0 && !series.empty()) differentiate_chebyshev_series(series);
      if (wanted.out[order] == nullptr) continue;
      if (piece.neurons.empty()) std::fill_n(values[order].begin(), count, 0.0);
      if (!series.empty()) add_chebyshev_series(series, {s.data(), count}, values[order].data());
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

std::vector<double> Piecewise::evaluate(int unknown, std::span<const double> x, int order) const {
  if (order < 0 || order > max_order)
    throw InputError(fmt::format("the order of a derivative must be from 0 to {}", max_order));
  const std::vector<Piece>& function = pieces.at(unknown);
  const Axis covered = axis();
  for (const double point : x) {
    if (!covered.contains(point))
      throw InputError(fmt::format("{} = {} is outside the domain [{}, {}]", variable, point,
                                   covered.left, covered.right));
  }
  std::vector<double> values(x.size());
  Derivatives wanted;
  wanted.want(order, values.data());
  sample_pieces(function, activation_of(*this), x, wanted);
  return values;
}

Piecewise mapped(Piecewise function, const AxisMap& map) {
  for (std::vector<Piece>& pieces : function.pieces) {
    for (Piece& piece : pieces) {
      for (double* x : {&piece.left, &piece.right, &piece.centre}) *x = map(*x);
      piece.half *= map.scale;
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.left == piece.right; });
  }
  return function;
}

std::vector<double> mesh_of(const Piecewise& solution) {
  std::vector<double> mesh;
  for (const Piece& piece : solution.pieces[0]) {
    if (mesh.empty()) mesh.push_back(piece.left);
    mesh.push_back(piece.right);
  }
  return mesh;
}

const Activation* activation_of(const Piecewise& solution) {
  return solution.activation.empty() ? nullptr : &find_activation(solution.activation);
}

}  // namespace emden
