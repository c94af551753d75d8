#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace emden {

/// The version of a history's lines. docs/tracking.md defines it.
inline constexpr int history_format = 1;

/// A higher `success` is better; for the others, lower is.
enum class Quantity { time, error, success, evaluations };

struct Measurement {
  std::string name;
  Quantity quantity = Quantity::time;
  double value = 0;        ///< A time is a multiple of the reference workload's.
  double uncertainty = 0;  ///< The standard error of the value's logarithm.
};

/// One run of the tracker.
struct HistoryEntry {
  std::string date;  ///< UTC.
  std::string version;
  std::string commit;
  /// The processor, its vector path, the compiler and the build type. Times are compared only
  /// between entries that have the same.
  std::string machine;
  bool accepted = false;  ///< Baselines start again here, on every machine.
  double reference_seconds = 0;
  std::vector<Measurement> measurements;
};

/// Oldest first; none if there is no history yet. Throws InputError if it is damaged or newer.
[[nodiscard]] std::vector<HistoryEntry> read_history(const std::filesystem::path& directory);

/// The history gains the whole entry or nothing, and its earlier lines stay as they are.
void append_to_history(const std::filesystem::path& directory, const HistoryEntry& entry);

}  // namespace emden
