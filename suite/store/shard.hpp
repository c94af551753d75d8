#pragma once

namespace emden {

inline constexpr int max_shards = 1'000'000;

/// Part `index` of `count` equal parts of a study. They count from 1.
struct Shard {
  int index = 1;
  int count = 1;
};

}  // namespace emden
