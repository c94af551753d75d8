#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace emden {

/// Calls `work(i, cancel)` for each i below `count`, starting them in order, on `threads` threads
/// (0 for every usable core). Meanwhile this thread calls `watch(done)` every few milliseconds,
/// and once at the end. The first exception from either sets `cancel` and is passed on.
void work_through(std::int64_t count, int threads,
                  const std::function<void(std::int64_t, const std::atomic<bool>&)>& work,
                  const std::function<void(std::int64_t)>& watch);

}  // namespace emden
