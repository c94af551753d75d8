#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solvers/chain/stage_table.hpp"
#include "solvers/whole/whole_solver.hpp"
#include "suite/core/error.hpp"
#include "suite/problem/problem.hpp"
#include "suite/record/study.hpp"

namespace emden {

/// What a study can set for a solver, besides its stages' options.
[[nodiscard]] const std::vector<std::string>& setting_names();

/// Whether `setting` has a meaning for the solver called `solver`.
[[nodiscard]] bool setting_applies(std::string_view setting, std::string_view solver);

/// The one spelling of a setting's value, or nothing if that is its default for every problem.
/// Throws an InputError that points at `where`.
[[nodiscard]] std::string canonical_setting(const std::string& setting, const std::string& typed,
                                            const Position& where);

// A solver's settings and budget, as those who need them take them.
[[nodiscard]] NetworkSetup network_setup(const Problem& problem, const StudySolver& solver);
[[nodiscard]] Limits chain_limits(const StudySolver& solver);
[[nodiscard]] WholeOptions whole_options(const StudySolver& solver);

/// "pantograph-1[eps=1/8 phi=1/4]" taken apart. Commas may separate the settings too.
struct Label {
  std::string name;
  std::vector<std::pair<std::string, std::string>> settings;

  [[nodiscard]] static Label parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

/// Splits at the commas that stand outside brackets, and trims each part.
[[nodiscard]] std::vector<std::string> split_list(std::string_view text);

}  // namespace emden
