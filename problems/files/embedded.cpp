#include "problems/files/embedded.hpp"

#include <algorithm>
#include <filesystem>

namespace emden {

std::vector<EmbeddedFile> embedded_files(std::string_view prefix) {
  std::vector<EmbeddedFile> files{
#include "embedded_files.inc"
  };
  std::erase_if(files, [&](const EmbeddedFile& file) { return !file.path.starts_with(prefix); });
  return files;
}

std::vector<std::string> embedded_names(std::string_view prefix) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files(prefix))
    if (file.path.ends_with(".yaml")) names.push_back(std::filesystem::path(file.path).stem());
  std::ranges::sort(names);
  return names;
}

std::optional<EmbeddedFile> find_embedded(std::string_view prefix, std::string_view name) {
  const std::string file_name = std::string(name) + ".yaml";
  for (const EmbeddedFile& file : embedded_files(prefix))
    if (file.path.substr(file.path.rfind('/') + 1) == file_name) return file;
  return std::nullopt;
}

}  // namespace emden
