#include "solvers/collocation/attempt.hpp"

#include <cmath>

namespace emden {

void pad_unsolved(const System& system, Piecewise& solution) {
  const auto unsolved = [](double left, double right) {
    return Piece{left, right, left, right - left, {std::nan("")}, {}};
  };
  solution.variable = system.axis().variable;
  solution.unknowns = system.unknowns;
  solution.pieces.resize(system.unknowns.size());
  for (std::vector<Piece>& pieces : solution.pieces) {
    if (pieces.empty()) pieces.push_back(unsolved(system.axis().left, system.axis().right));
    if (pieces.front().left > system.axis().left)
      pieces.insert(pieces.begin(), unsolved(system.axis().left, pieces.front().left));
    if (pieces.back().right < system.axis().right)
      pieces.push_back(unsolved(pieces.back().right, system.axis().right));
  }
}

}  // namespace emden
