#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solvers/chain/stage_table.hpp"
#include "suite/core/error.hpp"
#include "suite/record/study.hpp"

namespace emden {

inline constexpr std::size_t most_listed = 1000;             ///< Entries in one list of a study.
inline constexpr std::size_t most_problems = 10'000;         ///< After globs and sweeps.
inline constexpr std::size_t most_problem_bytes = 32 << 20;  ///< Of all their texts together.
inline constexpr std::int64_t most_budget = 1'000'000'000'000;
inline constexpr std::int64_t most_seed = (std::int64_t{1} << 53) - 1;

/// Something that a user typed, and where, if it was in a file.
struct Typed {
  Typed(const char* typed) : text(typed) {}
  Typed(
      std::string typed, std::function<Position()> locate = [] { return Position{}; })
      : text(std::move(typed)), where(std::move(locate)) {}

  std::string text;
  std::function<Position()> where = [] { return Position{}; };
};

/// The values to try for a problem's parameter, or for one of activation, neurons, points, range,
/// bound and tolerance. "parameters.range" names a parameter that shares a setting's name.
struct Sweep {
  Typed name;
  std::vector<Typed> values;
};

/// A study as its author states it: what a study file holds.
struct StudyPlan {
  std::string name = "comparison";
  std::string title;
  /// Names, globs or files, each perhaps with parameters: "pantograph-1[eps=1/8]".
  std::vector<Typed> problems;
  /// Chains, "auto" or "chebyshev", each perhaps with settings: "de(f=0.7)+lm[neurons=20]".
  std::vector<Typed> solvers;
  std::vector<Sweep> sweeps;  ///< Every combination is run.
  int runs = 30;
  std::int64_t seed = 1;
  /// Evaluations a run. Without one, the papers' methods and the whole solvers stop at their own
  /// limits, and other chains, which have none, at this default.
  std::optional<std::int64_t> budget = Limits{}.budget;
  std::filesystem::path directory;  ///< Where problem files are looked for.
};

/// Checks a plan whole, and resolves every name, file and sweep. Throws InputError.
[[nodiscard]] Study make_study(const StudyPlan& plan, const StageTable& stages = {});

}  // namespace emden
