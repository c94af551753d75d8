#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace emden {

// emden changes a file only if it wrote that file, or if the user named it as an output.
// All of these throw InputError.

/// The bytes of a file, which must not exceed `max_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Writes an output that the user named. Links, pipes and devices are written through.
void write_named_file(const std::filesystem::path& path, std::string_view content);

/// Writes a file that is new or known to be emden's. Readers see the old content or the new,
/// never a part. A link is refused, since emden makes none.
void write_own_file(const std::filesystem::path& path, std::string_view content);

void make_directories(const std::filesystem::path& path);

/// Whether anything has this name, be it only a dangling link.
[[nodiscard]] bool is_taken(const std::filesystem::path& path);

/// The refusal to write over `path`.
[[nodiscard]] InputError foreign_file(const std::filesystem::path& path);

}  // namespace emden
