#pragma once

#include <string_view>

#include "problems/system/domain_check.hpp"
#include "problems/system/system.hpp"

namespace emden {

/// Follows a relation's probes and integrals over the domain, and adds what it finds to the
/// system's `structure` and `integrals`. Conditions come first. Throws InputError for a location
/// that is outside the domain and has no history, and for a divergent integral.
void analyse_relation(System& system, const Relation& relation, const Locator& locate);

/// What only all the equations together can tell.
void conclude_analysis(System& system);

}  // namespace emden
