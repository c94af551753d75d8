#pragma once

#include <string_view>
#include <vector>

#include "solvers/core/stage.hpp"
#include "suite/core/error.hpp"

namespace emden {

/// `auto` and `chebyshev`, whose names no stage may take.
[[nodiscard]] bool is_whole_solver(std::string_view name);

/// The stages that a chain may name.
class StageTable {
 public:
  /// Holds the built-in stages.
  StageTable();

  /// Throws InputError if the name is taken or could not be written in a chain.
  void add(Stage stage);
  /// Throws an InputError that points at `where` and suggests the nearest name.
  [[nodiscard]] const Stage& find(std::string_view name, const Position& where = {}) const;
  [[nodiscard]] const std::vector<Stage>& all() const { return stages_; }

 private:
  std::vector<Stage> stages_;
};

}  // namespace emden
