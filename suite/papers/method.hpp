#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/label.hpp"
#include "core/yaml.hpp"
#include "solvers/optimizers/chain/stage_table.hpp"

namespace emden {

/// One setting of a paper's method, and how it is known.
struct PaperSetting {
  enum class Status { stated, assumed, inferred };

  std::string step;  ///< The step of the method that it belongs to; empty for the whole solver.
  LocatedText key;   ///< "stage", one of its options, or a solver's setting.
  Status status = Status::stated;
  LocatedText value = "";
  std::vector<LocatedText> candidates = {};  ///< Empty unless the paper leaves it open.
  bool is_contradictory = false;             ///< The paper states each of the candidates.
  std::vector<std::string> stand_ins = {};   ///< Values that are known not to be the paper's own.
  std::string note = {};

  /// "range" or "local.gradient".
  [[nodiscard]] std::string name() const { return step.empty() ? key.text : step + "." + key.text; }
  [[nodiscard]] bool is_stand_in() const;
  /// The candidates, or else the one value.
  [[nodiscard]] std::vector<LocatedText> values() const {
    return candidates.empty() ? std::vector{value} : candidates;
  }
};

/// A value for each open setting, by its name.
using MethodChoice = std::map<std::string, std::string>;

/// The chain of stages that a paper ran, with the settings that it states and those it leaves open.
struct PaperMethod {
  /// Reads `method` and `settings` of a paper's file. An open setting gets its first candidate, as
  /// assumed. Throws InputError.
  explicit PaperMethod(const Yaml& file);

  /// Gives the open settings the values under the file's `inferred`. Throws InputError.
  void adopt(const Yaml& inferred_settings);
  /// Throws InputError unless every value and candidate is one that the stages take.
  void check(const StageTable& stages) const;

  [[nodiscard]] MethodChoice adopted() const;
  /// Each choice that differs from the adopted one in a single setting.
  [[nodiscard]] std::vector<MethodChoice> neighbours() const;
  /// Every combination of the candidates. Throws InputError if they are too many.
  [[nodiscard]] std::vector<MethodChoice> combinations() const;

  /// The solver for a choice. An option that the chosen stage lacks is left out, and removed from
  /// `choice`.
  [[nodiscard]] Label label(MethodChoice& choice, const StageTable& stages) const;
  [[nodiscard]] std::optional<std::int64_t> budget() const;

  std::vector<std::string> steps;
  std::vector<PaperSetting> settings;
};

inline constexpr std::size_t max_combinations = 2000;

}  // namespace emden
