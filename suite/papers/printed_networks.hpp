#pragma once

#include <optional>
#include <vector>

#include "suite/papers/paper_table.hpp"

namespace emden {

/// A network whose weights a paper prints.
struct PrintedNetwork {
  std::size_t problem = 0;
  std::vector<double> weights;
  /// Its largest error at the table's points and its loss, if they were computed without emden.
  std::optional<double> expected_error, expected_loss;
  std::optional<int> points = {};  ///< Of the loss's grid, if not the method's.
};

/// Reads a paper's `printed_weights`. Throws InputError.
[[nodiscard]] std::vector<PrintedNetwork> read_printed_networks(
    const Yaml& entry, const std::vector<PaperProblem>& problems, const TableReader& read);

}  // namespace emden
