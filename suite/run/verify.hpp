#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "suite/run/execute.hpp"

namespace emden {

struct Verification {
  std::int64_t stored = 0;
  std::int64_t missing = 0;
  std::int64_t left_out = 0;  ///< Runs outside the study. Only their checksums were checked.
  std::int64_t rescored = 0;  ///< Runs whose weights still give their loss and errors.
  std::int64_t repeated = 0;
  std::int64_t identical = 0;
  /// Repeats that differ, as they may, since another build or processor made the stored run.
  std::int64_t excused = 0;
  std::int64_t unrepeatable = 0;  ///< Runs with a stage that this program lacks, or has revised.
  std::vector<std::string> machines;  ///< How each other build or processor differs from this.
  std::vector<std::string> faults;    ///< Damage, edits, and results that do not hold.

  [[nodiscard]] bool passed() const { return faults.empty() && stored > 0; }
};

/// Checks every stored run's checksum, and that its weights give its loss and errors. Then repeats
/// every run, or `sample` of them spread over the study. It changes nothing.
[[nodiscard]] Verification verify(const std::filesystem::path& directory,
                                  std::optional<std::int64_t> sample = {},
                                  const RunOptions& options = {});

}  // namespace emden
