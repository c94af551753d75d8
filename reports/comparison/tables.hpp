#pragma once

#include <vector>

#include "reports/comparison/ranking.hpp"
#include "reports/writing/table.hpp"

namespace emden {

/// A table for readers, with a row for each solver, and the same figures one to a column for CSV.
struct ProblemTable {
  Table shown;
  Table plain;
};

[[nodiscard]] ProblemTable error_table(const Reading& reading, const std::vector<Contest>& rivals);
[[nodiscard]] ProblemTable success_table(const Reading& reading,
                                         const std::vector<Contest>& rivals);
[[nodiscard]] ProblemTable complexity_table(const Reading& reading,
                                            const std::vector<Contest>& rivals);

/// The papers' table of absolute errors at each point. It has no rows if a run was cut short,
/// since only the final answers are stored.
[[nodiscard]] Table point_table(const Reading& reading, const Contest& contest);

[[nodiscard]] Table duel_table(const Reading& reading, const std::vector<Duel>& duels);
/// A12 for each pair of solvers on a problem, bold where the difference is significant.
[[nodiscard]] Table duel_matrix(const Reading& reading, const std::vector<Contest>& rivals,
                                const std::vector<Duel>& duels);

}  // namespace emden
