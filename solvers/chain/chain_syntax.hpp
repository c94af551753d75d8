#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suite/core/error.hpp"

namespace emden {

inline constexpr std::size_t most_stages = 16;
inline constexpr std::size_t most_chain_bytes = 8192;

struct Setting {
  std::string name;
  std::string value;
  Position name_position;
  Position value_position;
};

struct LinkSyntax {
  std::string name;
  std::vector<Setting> settings;
};

/// A chain as it was typed, with no name looked up yet.
struct ChainSyntax {
  std::vector<LinkSyntax> links;
  std::vector<Setting> settings;
};

/// Throws an InputError that points at `where`. The grammar is
///
///   chain    = link {"+" link} ["[" settings "]"]
///   link     = name ["(" settings ")"]
///   settings = {name "=" value}, apart by spaces, commas or semicolons
[[nodiscard]] ChainSyntax parse_chain_syntax(std::string_view text, const Position& where);

}  // namespace emden
