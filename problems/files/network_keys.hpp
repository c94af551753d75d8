#pragma once

#include "core/yaml.hpp"
#include "problems/files/problem.hpp"
#include "problems/system/system.hpp"

namespace emden {

// These read a problem file's keys of their names, and throw InputError.

[[nodiscard]] NetworkSetup read_network(const Yaml& file, std::size_t unknowns, bool evolves);
/// Only the system knows how many conditions a history implies.
void require_divisors(const Position& where, const Units& units, const System& system);
[[nodiscard]] std::optional<BestKnown> read_best_known(const Yaml& file,
                                                       const NetworkSetup& network,
                                                       std::size_t unknowns, std::size_t constants,
                                                       bool evolves);

}  // namespace emden
