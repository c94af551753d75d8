#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace emden {

/// The equations and conditions, and nothing of their answer: all that a solver may see.
struct System;

inline constexpr int most_neurons = 1000;
inline constexpr int most_points = 10'000;

/// A network in the papers' form, and the papers' grid a + h, a + 2h, ..., b of `points` points.
struct NetworkSetup {
  std::string activation = "tanh";
  int neurons = 10;  ///< For each unknown.
  int points = 20;
};

/// A problem's known solution. It only ever scores a result. Thread-safe.
class Answer {
 public:
  virtual ~Answer() = default;
  /// The closed form at `x`, with removable singularities filled in. Needs `has_exact()`.
  [[nodiscard]] virtual std::vector<double> exact(int unknown, std::span<const double> x,
                                                  int order = 0) const = 0;
  [[nodiscard]] virtual bool has_exact(int unknown) const = 0;
  /// The file's (x, value) pairs; may be empty.
  [[nodiscard]] virtual std::span<const std::pair<double, double>> reference(int unknown) const = 0;
};

/// Replacements for parameters: name to expression, such as {"eps", "1/8"}.
using ParameterValues = std::map<std::string, std::string>;

/// A problem file, read and checked. Immutable, cheap to copy and safe to share between threads.
struct Problem {
  std::string name;
  std::string title;
  std::string source;
  std::string text;  ///< The file itself, from which `parse_problem` gives this problem again.
  std::string variable;
  std::vector<std::string> unknowns;
  std::vector<std::pair<std::string, double>> parameters;  ///< After replacement, in file order.
  double left = 0;
  double right = 1;
  std::vector<std::string> equations;  ///< As they were understood.
  std::vector<std::string> conditions;
  NetworkSetup network;  ///< What a chain of stages trains unless told otherwise.
  std::shared_ptr<const System> system;
  std::shared_ptr<const Answer> answer;
};

/// Throws InputError. `file_name` labels messages, and names a problem that has no `name`.
/// If `values` change a parameter, `reference` is dropped, and so is an `exact` that no longer
/// holds.
[[nodiscard]] Problem parse_problem(std::string_view text, const std::string& file_name,
                                    const ParameterValues& values = {});

}  // namespace emden
