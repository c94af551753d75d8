#include "suite/store/locks.hpp"

#include <chrono>
#include <random>
#include <thread>

namespace emden {
namespace {

using Hold = OpenFile::Hold;
constexpr auto busy = OpenFile::Lock::busy;

// Random, so that two processes that back off together do not meet again.
void pause() {
  std::this_thread::sleep_for(std::chrono::milliseconds(10 + std::random_device{}() % 40));
}

}  // namespace

DirectoryLock::DirectoryLock(const std::filesystem::path& directory) : file_(directory / ".lock") {
  while (file_.try_lock(Hold::alone, 0, 1) == busy) pause();
}

// Each number of shards has a block of bytes, with one byte for each shard. A process holds its
// own byte alone, and shares all the other blocks, which shuts out every other number of shards.
DirectoryLock::DirectoryLock(const std::filesystem::path& directory, Shard shard,
                             const std::function<void()>& waiting)
    : file_(directory / ".lock") {
  constexpr std::int64_t block = max_shards + 1;
  const std::int64_t start = shard.count * block;
  while (file_.try_lock(Hold::alone, start + shard.index, 1) == busy ||
         file_.try_lock(Hold::shared, 1, start - 1) == busy ||
         file_.try_lock(Hold::shared, start + block) == busy) {
    file_.try_lock(Hold::released);
    waiting();
    pause();
  }
}

}  // namespace emden
