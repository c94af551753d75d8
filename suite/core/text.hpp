#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace emden {

/// Code points of UTF-8 text. Invalid bytes are dropped.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);
[[nodiscard]] std::string encode_utf8(std::u32string_view text);

/// The finite number that all of `text` spells, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The bytes of a file. Throws InputError if it cannot be read or exceeds `most_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Writes a file so that readers see the old content or the new, never a part. Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace emden
