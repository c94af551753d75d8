#include "core/workers.hpp"

#include <tbb/info.h>

#include <algorithm>
#include <future>
#include <vector>

namespace emden {

void work_through(std::int64_t count, int threads,
                  const std::function<void(std::int64_t, const std::atomic<bool>&)>& work,
                  const std::function<void(std::int64_t)>& watch) {
  std::atomic<std::int64_t> next = 0;
  std::atomic<std::int64_t> done = 0;
  std::atomic<bool> cancel = false;
  std::exception_ptr first_error;
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      if (!cancel.exchange(true)) first_error = std::current_exception();
    }
  };
  const auto take_work = [&] {
    for (std::int64_t i = next++; i < count && !cancel; i = next++) {
      work(i, cancel);
      ++done;
    }
  };

  // Plain threads, not a task pool: this thread must stay free to notice Ctrl-C for Python.
  std::vector<std::future<void>> workers;
  guarded([&] {
    watch(0);
    const std::int64_t wanted = threads > 0 ? threads : tbb::info::default_concurrency();
    while (std::ssize(workers) < std::min(wanted, count)) {
      workers.push_back(std::async(std::launch::async, guarded, take_work));
    }
    for (const auto& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        watch(done);
      }
    }
    if (!cancel) watch(done);
  });
  for (const auto& worker : workers) worker.wait();
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace emden
