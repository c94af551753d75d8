#include "suite/model/solution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "suite/core/error.hpp"
#include "suite/model/solution_trial.hpp"

namespace emden {

std::vector<double> Solution::evaluate(int unknown, std::span<const double> x, int order) const {
  if (order < 0 || order > most_order)
    throw InputError(fmt::format("the order of a derivative must be from 0 to {}", most_order));
  const std::vector<Piece>& function = pieces.at(unknown);
  const double left = function.front().left;
  const double right = function.back().right;
  // Allows for an end such as pi/2 that was rounded on its way here.
  const double slack = 1e-9 * (right - left);
  for (const double point : x) {
    if (!(point >= left - slack && point <= right + slack))
      throw InputError(
          fmt::format("{} = {} is outside the domain [{}, {}]", variable, point, left, right));
  }
  std::vector<double> values(x.size());
  Derivatives wanted;
  wanted.want(order, values.data());
  sample_pieces(function, activation_of(*this), x, wanted);
  return values;
}

bool Solution::in_papers_form() const {
  return std::ranges::all_of(pieces, [](const std::vector<Piece>& function) {
    return function.size() == 1 && function[0].series.empty() && function[0].centre == 0 &&
           function[0].half == 1;
  });
}

std::vector<double> Solution::weights() const {
  std::vector<double> all;
  for (const std::vector<Piece>& function : pieces) {
    for (const Piece& piece : function) {
      all.insert(all.end(), piece.series.begin(), piece.series.end());
      all.insert(all.end(), piece.neurons.begin(), piece.neurons.end());
    }
  }
  return all;
}

}  // namespace emden
