#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "problems/language/frame.hpp"
#include "problems/system/domain.hpp"
#include "problems/system/statement.hpp"

namespace emden {

/// The choices that make one system on a fixed, finite interval out of a statement.
struct Posing {
  /// The parameters that become unknowns, after the statement's own. A classical system has c' = 0
  /// for each.
  std::vector<int> sought = {};
  /// How far out an infinite left or right end is cut: from the other end, or from 0.
  std::array<double, 2> cuts = {};
  std::vector<int> left_out = {};  ///< Conditions, by their numbers in the statement.
  bool has_outputs = true;

  /// One more condition, which gives a derivative its value at a point of the interval.
  struct Pin {
    int unknown = 0;
    int order = 0;
    double x = 0;
    double value = 0;
  };
  std::optional<Pin> pin = {};
};

/// The domain in x for these values of the parameters. It may be infinite. Throws InputError.
[[nodiscard]] Axis written_axis(const WrittenAxis& written, std::span<const Constant> parameters);

/// Whether one of `sought` moves an end of the domain.
[[nodiscard]] bool moves_an_end(const Statement& statement, std::span<const int> sought);

/// The interval of a system. Where an end moves it is [0, 1], or starts at 0 if the other is cut.
[[nodiscard]] Axis posed_axis(const Statement& statement, std::span<const Constant> parameters,
                              const Posing& posing);

/// For lowering the statement's expressions into `graph`, on the interval `axis`.
[[nodiscard]] Frame make_frame(Graph& graph, const Statement& statement,
                               std::span<const Constant> parameters, std::span<const int> sought,
                               const Axis& axis);

}  // namespace emden
