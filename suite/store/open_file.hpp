#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace emden {

/// A file open for reading and writing, with the POSIX calls that the standard library lacks.
/// Failures throw InputError.
class OpenFile {
 public:
  /// Creates the file if need be.
  explicit OpenFile(std::filesystem::path path);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  enum class Hold { shared, alone, released };
  enum class Lock { taken, busy, unsupported };
  /// Locks `length` bytes from `start`, or all the rest if it is 0. Locks hold across hosts on NFS,
  /// between threads, and only as long as this object or its process lives.
  Lock try_lock(Hold hold, std::int64_t start = 0, std::int64_t length = 0) const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void append(std::string_view text) const;
  void truncate(std::int64_t size) const;
  /// Returns once the content is on the disk.
  void flush() const;

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace emden
