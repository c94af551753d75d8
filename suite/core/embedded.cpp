#include "suite/core/embedded.hpp"

namespace emden {

std::vector<EmbeddedFile> embedded_files(std::string_view prefix) {
  std::vector<EmbeddedFile> files{
#include "embedded_files.inc"
  };
  std::erase_if(files, [&](const EmbeddedFile& file) { return !file.path.starts_with(prefix); });
  return files;
}

}  // namespace emden
