#pragma once

#include "problems/system/system.hpp"

namespace emden {

/// The system that stands for a statement as a whole. Its free constants or its eigenvalue are
/// unknowns, and an infinite end has its first cut. Throws InputError, also if the conditions are
/// too few for the constants, or an eigenproblem is not linear.
[[nodiscard]] System whole_system(std::shared_ptr<const Statement> statement,
                                  std::vector<Constant> parameters);

/// Of a whole system's free constants, those that its conditions fix, and those that are left to
/// its data. A free end is among the first, if it can be. Each `turn` takes others.
struct FreeConstants {
  std::vector<int> fixed;
  std::vector<int> fitted;
};
[[nodiscard]] FreeConstants free_constants(const System& whole, std::size_t turn);

}  // namespace emden
