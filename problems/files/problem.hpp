#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <array>
#include <cmath>
#include "problems/system/domain.hpp"
#include "problems/system/network_setup.hpp"

namespace emden {

/// The equations and conditions, and nothing of their answer: all that a solver may see.
struct System;

/// The file's `exact` and `reference`, which only scoring reads.
class KnownSolution;

/// Replacements for parameters: name to expression, such as {"eps", "1/8"}.
using ParameterValues = std::map<std::string, std::string>;

/// The least loss that anyone has found for a problem's own network, with its proof.
struct BestKnown {
  double loss = 0;
  double error = 0;                  ///< The relative error of those weights.
  std::vector<double> weights = {};  ///< As a run stores them.
};

/// A problem file, read and checked. Immutable, cheap to copy and safe to share between threads.
struct Problem {
  std::string name;
  std::string title;
  std::string source;
  std::string text;  ///< The file with its data inside. `parse_problem` gives this problem again.
  std::string file_name;     ///< As messages call it.
  ParameterValues replaced;  ///< What has been given for parameters.
  std::string variable;
  std::vector<std::string> unknowns;
  std::vector<std::pair<std::string, double>> parameters;  ///< After replacement, in file order.
  std::vector<std::pair<std::string, double>> free;  ///< Constants to be found, with first values.
  std::string eigenvalue;                            ///< Its name; empty if there is none.
  std::vector<std::pair<std::string, std::string>> outputs;  ///< As they were understood.
  double left = 0;  ///< Either end may be infinite. A free one is at its first value.
  double right = 1;
  std::array<std::string, 2> free_ends;  ///< Such a one as it was written; else empty.
  std::optional<Axis> time;              ///< An evolution equation's second variable.
  std::vector<std::string> equations;    ///< As they were understood.
  std::vector<std::string> conditions;
  NetworkSetup network;  ///< What a chain of stages trains unless told otherwise.
  std::optional<BestKnown> best_known;
  std::shared_ptr<const System> system;
  std::shared_ptr<const KnownSolution> known_solution;

  /// The domain as far as it is known before a solve: a free end may lie anywhere.
  [[nodiscard]] Axis widest_axis() const {
    return {variable, free_ends[0].empty() ? left : -HUGE_VAL,
            free_ends[1].empty() ? right : HUGE_VAL};
  }
  /// Whether a network can stand for its solution, as a study needs.
  [[nodiscard]] bool is_trainable() const {
    return eigenvalue.empty() && std::isfinite(right - left);
  }
};

/// Throws InputError. `file_name` labels messages, and names a problem that has no `name`.
/// If `values` change a parameter, `reference`, `best_known` and the network's units are dropped,
/// and so is an `exact` that no longer holds.
[[nodiscard]] Problem parse_problem(std::string_view text, const std::string& file_name,
                                    const ParameterValues& values = {});
/// The same for the text in a stored study, which keeps the meaning that it had.
[[nodiscard]] Problem parse_stored_problem(std::string_view text, const std::string& name,
                                           const ParameterValues& values = {});

}  // namespace emden
