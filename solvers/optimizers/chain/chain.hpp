#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/label.hpp"
#include "solvers/optimizers/chain/stage_table.hpp"
#include "solvers/optimizers/stage.hpp"

namespace emden {

inline constexpr int max_restarts = 1'000'000;
/// The value of `Chain::restarts` for "until the budget is spent".
inline constexpr int restarts_fill = -1;

/// A stage with its settings. `stage.options` holds the defaults.
struct Link {
  Stage stage;
  Options options;
};

/// Stages that run one after another. It owns copies of them, and may be shared between threads.
struct Chain {
  std::vector<Link> links;
  int restarts = 0;

  /// The name with only the settings that differ from the defaults, and never a comma:
  /// "pso+sqp", "de(population=30 f=0.7)+lm[restarts=3]". `parse_chain` reads it back.
  [[nodiscard]] std::string label() const;
  /// The same with every setting, so that it keeps its meaning if a default changes.
  [[nodiscard]] std::string resolved() const;
  /// Which stages have been revised, such as "asa 2"; empty if none has.
  [[nodiscard]] std::string revision() const;
  /// Whether every stage has a limit on its generations, iterations or evaluations.
  [[nodiscard]] bool ends_by_itself() const;
};

/// Reads a label whose only setting is `restarts`. Throws InputError. `solver_names` are solvers
/// that are not chains, for the messages.
[[nodiscard]] Chain parse_chain(const Label& label, const StageTable& table,
                                const std::vector<std::string>& solver_names = {});

}  // namespace emden
