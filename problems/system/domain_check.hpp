#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/error.hpp"
#include "problems/language/graph.hpp"
#include "problems/system/domain.hpp"

namespace emden {

/// Where a probe or an integral of the relation in hand was written.
using Locator = std::function<Position(NodeId)>;

/// The points at which a probe reads an unknown, or an integral ends.
struct Locations {
  std::span<const double> points;
  std::string_view what;  ///< For the message, such as "this argument".
  bool in_equation;
  bool has_history;
  bool may_extrapolate;
};

/// Returns whether some lie outside the domain, and not left of it where there is a history. Throws
/// InputError instead, unless that is allowed.
[[nodiscard]] bool check_locations(const Axis& axis, const Locations& locations,
                                   const std::function<Position()>& where);

}  // namespace emden
