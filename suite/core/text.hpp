#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace emden {

/// Code points of UTF-8 text. Invalid bytes are dropped.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);
[[nodiscard]] std::string encode_utf8(std::u32string_view text);

/// The finite number that all of `text` spells, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

}  // namespace emden
