#pragma once

#include <filesystem>
#include <functional>

#include "suite/store/open_file.hpp"
#include "suite/store/shard.hpp"

namespace emden {

/// Keeps the processes that share a results directory out of each other's way. On a file system
/// without locks it does nothing: work may then be done twice, but is still counted once.
class DirectoryLock {
 public:
  /// Holds the right to replace the study or the report.
  explicit DirectoryLock(const std::filesystem::path& directory);
  /// Holds the runs of a shard. It calls `waiting` often while a process that may be computing
  /// some of them lives: one with the same shard, or another number of shards.
  DirectoryLock(const std::filesystem::path& directory, Shard shard,
                const std::function<void()>& waiting);

 private:
  OpenFile file_;
};

}  // namespace emden
