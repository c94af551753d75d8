#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace emden {

struct ProcessResult {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

/// Another program, found on the PATH and started without a shell, so arguments stay text.
class Process {
 public:
  /// Throws std::system_error if it cannot be started.
  explicit Process(std::vector<std::string> command, std::string_view input = {},
                   const std::filesystem::path& directory = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills the program unless it was waited for.
  ~Process();

  void signal(int number) const;
  ProcessResult wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  static File temporary_file();

  // Files rather than pipes, which would block a program that writes much.
  File out_ = temporary_file();
  File err_ = temporary_file();
  int id_ = 0;
};

}  // namespace emden
