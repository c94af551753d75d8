#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "suite/record/provenance.hpp"
#include "suite/record/study.hpp"

namespace emden {

/// Part `index` of `count` equal parts of a study. They count from 1.
struct Shard {
  int index = 1;
  int count = 1;
};

struct RunOptions {
  int threads = 0;  ///< 0 means every core that the process may use.
  Shard shard;
  /// Told how many of the runs to be done are done. Calls never overlap.
  std::function<void(std::int64_t done, std::int64_t total)> progress;
  /// Told what a user should know, such as damage found in the directory.
  std::function<void(const std::string&)> notice;
};

struct RunSummary {
  std::int64_t found = 0;     ///< Runs of this shard that were stored already.
  std::int64_t computed = 0;  ///< Runs added, failed ones included.
  std::int64_t failed = 0;
};

/// Computes the runs of `study` that `directory` lacks, and stores each as it ends. Throws
/// InputError, before any run, if the directory holds results that contradict the study.
RunSummary run_study(const Study& study, const std::filesystem::path& directory,
                     const RunOptions& options = {});

/// This build, on this processor.
[[nodiscard]] Provenance current_provenance();

}  // namespace emden
