#pragma once

#include "reports/render/figure.hpp"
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
/// One row for each point, or for each fold.
[[nodiscard]] Table branch_table(const FollowResult& branch, bool only_folds);

/// A panel for each number, over the last parameter, with a curve for each value of the others.
[[nodiscard]] Figure plot_of(const ParameterTable& table, const std::string& title);
/// A panel for each number, with the folds marked.
[[nodiscard]] Figure plot_of(const FollowResult& branch, const std::string& title);

}  // namespace emden
