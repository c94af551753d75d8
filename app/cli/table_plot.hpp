#pragma once

#include <string>

#include "reports/render/figure.hpp"
#include "reports/render/table.hpp"

namespace emden {

/// A panel for each number of a table, over its last key, with a curve for each value of the other
/// keys. `axes` may instead name two columns, as "X,Y". A branch's folds are marked. Throws
/// InputError.
[[nodiscard]] Figure plot_of(const Table& table, const std::string& axes, const std::string& title);

}  // namespace emden
