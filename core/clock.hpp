#pragma once

#include <chrono>
#include <ctime>

namespace emden {

/// The CPU time that this thread has used.
[[nodiscard]] inline double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct Elapsed {
  double cpu_seconds = 0;  ///< Of one thread.
  double wall_seconds = 0;
};

/// Runs from its construction, on the thread that made it.
class Stopwatch {
 public:
  [[nodiscard]] Elapsed elapsed() const {
    return {thread_seconds() - cpu_start_,
            std::chrono::duration<double>(Clock::now() - wall_start_).count()};
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point wall_start_ = Clock::now();
  double cpu_start_ = thread_seconds();
};

}  // namespace emden
