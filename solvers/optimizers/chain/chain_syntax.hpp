#pragma once

#include <vector>

#include "core/label.hpp"

namespace emden {

inline constexpr std::size_t max_stages = 16;
inline constexpr std::size_t max_chain_bytes = 8192;

/// Splits "de(f=0.7 population=30)+lm" into its stages and their settings, with no name looked up.
/// Throws InputError.
[[nodiscard]] std::vector<Label> parse_links(const LocatedText& chain);

}  // namespace emden
