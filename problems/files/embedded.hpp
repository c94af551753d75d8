#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace emden {

/// A data file from problems/, built into the program.
struct EmbeddedFile {
  std::string_view path;  ///< Relative to problems/, such as "studies/global-stage.yaml".
  std::string_view text;
};

/// The files whose path starts with `prefix`, in order of path.
[[nodiscard]] std::vector<EmbeddedFile> embedded_files(std::string_view prefix);

/// The names of the YAML files among them, without folder and extension, sorted.
[[nodiscard]] std::vector<std::string> embedded_names(std::string_view prefix);
[[nodiscard]] std::optional<EmbeddedFile> find_embedded(std::string_view prefix,
                                                        std::string_view name);

}  // namespace emden
