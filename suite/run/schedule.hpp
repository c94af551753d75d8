#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "suite/store/store.hpp"

namespace emden {

/// The runs of a study in the order in which they are made: run 1 of every series, then run 2,
/// and so on, so that an unfinished study is balanced. It takes no memory for each run.
class Schedule {
 public:
  explicit Schedule(const StoredRuns& stored_runs) : stored_runs_(stored_runs) {
    std::int64_t start = 0;
    for (const Series& one : stored_runs.study.series) {
      starts_.push_back(start);
      start += one.runs;
      rounds_ = std::max(rounds_, one.runs);
    }
  }

  struct Slot {
    std::size_t series = 0;
    int run = 0;
    bool stored = false;
    std::int64_t number = 0;  ///< From 0 over the whole study. Shards are dealt in this order.

    [[nodiscard]] int shard(int count) const { return static_cast<int>(number % count) + 1; }
  };

  /// Moves to the next run. Returns false after the last.
  bool next(Slot& slot) {
    while (round_ < rounds_) {
      const std::size_t series = series_++;
      const int round = round_;
      if (series_ == starts_.size()) {
        series_ = 0;
        ++round_;
      }
      if (round >= stored_runs_.study.series[series].runs) continue;
      slot = {series, round + 1, stored_runs_.stored[series][round], starts_[series] + round};
      return true;
    }
    return false;
  }

 private:
  const StoredRuns& stored_runs_;
  std::vector<std::int64_t> starts_;
  int rounds_ = 0;
  int round_ = 0;
  std::size_t series_ = 0;
};

}  // namespace emden
