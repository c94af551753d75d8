#pragma once

#include <functional>
#include <string_view>

#include "suite/core/error.hpp"
#include "suite/system/system.hpp"

namespace emden {

/// Where a probe or an integral of the relation in hand was written.
using Locator = std::function<Position(NodeId)>;

/// These follow a relation's probes and integrals over the domain, and add what they find to
/// the system's `structure` and `integrals`. Conditions come first. They throw InputError for a
/// location that is outside the domain and has no history, and for a divergent integral.
void survey_condition(System& system, const Formula& condition, const Locator& locate);
void survey_equation(System& system, const Formula& equation, const Locator& locate);

/// What only all the equations together can tell.
void conclude_survey(System& system);

}  // namespace emden
