#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "suite/store/encoding.hpp"
#include "suite/store/results.hpp"

namespace emden {

inline constexpr std::size_t max_line_bytes = 64 << 20;
inline constexpr std::size_t max_stored_study_bytes = 256 << 20;

/// Reads the parts of a results directory. A newer format always throws InputError.
struct ResultsDirectory {
  std::filesystem::path root;

  [[nodiscard]] std::filesystem::path study_file() const { return root / "study.json"; }
  [[nodiscard]] std::filesystem::path machine_file(const std::string& id) const;
  /// Sorted.
  [[nodiscard]] std::vector<std::filesystem::path> run_files() const;

  /// Throws InputError if it is missing or damaged.
  [[nodiscard]] StoredStudy study() const;
  /// Nothing if it is missing or damaged.
  [[nodiscard]] std::optional<StoredStudy> study_if_sound() const;
  [[nodiscard]] std::optional<Provenance> machine(const std::string& id) const;

  /// Shows `visit` each line of each run file. A line for which it throws Malformed is returned as
  /// damage, unless it is a file's unfinished last one.
  std::vector<Damage> for_each_line(const std::function<void(std::string_view)>& visit) const;
};

/// Finds the series of a study that a stored run belongs to.
class SeriesIndex {
 public:
  explicit SeriesIndex(const Study& study);

  struct Entry {
    std::size_t series = 0;
    int runs = 0;
    std::string spec;
  };
  /// Null if the study does not pair these two.
  [[nodiscard]] const Entry* find(const std::string& problem, const std::string& solver) const;

 private:
  std::map<std::pair<std::string, std::string>, Entry> entries_;
};

/// "DIR/runs/5f0c1e2a.jsonl:7: cause"
[[nodiscard]] std::string describe(const Damage& damage, const std::filesystem::path& directory);

}  // namespace emden
