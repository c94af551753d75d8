#pragma once

#include "reports/render/table.hpp"
#include "suite/solve/follow.hpp"
#include "suite/solve/tabulate.hpp"

namespace emden {

// Numbers with the digits that their errors support. CSV keeps all digits.

/// One row for each number, with its standard error after a fit.
[[nodiscard]] Table number_table(std::span<const NamedNumber> numbers);
/// One row for each mode.
[[nodiscard]] Table mode_table(std::span<const Judged> modes);
/// A row that is not solved has no numbers, and its status in a last column.
[[nodiscard]] Table parameter_table(const ParameterTable& table);
inline constexpr const char* fold_heading = "fold number";
/// One row for each point, or for each fold. A last column counts the folds.
[[nodiscard]] Table branch_table(const FollowResult& branch, bool only_folds);

}  // namespace emden
