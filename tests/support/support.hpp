#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/process.hpp"

namespace emden {

/// A new empty directory, removed afterwards.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::filesystem::path path_;
};

/// The built program's path, followed by `arguments`.
[[nodiscard]] std::vector<std::string> emden_command(std::vector<std::string> arguments);

/// Runs the built program, in `directory` if one is given.
ProcessResult run_emden(std::vector<std::string> arguments,
                        const std::filesystem::path& directory = {});

}  // namespace emden
