#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "suite/store/provenance.hpp"
#include "suite/store/run_record.hpp"
#include "suite/study/study.hpp"

namespace emden {

/// A stored line that cannot be used. The other lines still can.
struct Damage {
  std::string file;  ///< Relative to its directory, such as "runs/5f0c1e2a.jsonl".
  std::int64_t line = 0;
  std::string cause;
  std::size_t directory = 0;  ///< Index into the directories that were read.
};

/// The runs of a series that are not stored.
struct MissingRuns {
  std::size_t series = 0;
  std::int64_t count = 0;
  std::string runs;  ///< "3, 7-30"
};

/// All that a report needs. It does not depend on the order or the files in which runs were stored.
struct Results {
  Study study;
  /// `runs[i]` holds the stored runs of `study.series[i]`, each once, by rising run number.
  std::vector<std::vector<RunRecord>> runs;
  std::vector<Provenance> machines;  ///< Those that made these runs, by id.
  std::vector<MissingRuns> missing;
  std::vector<Damage> damage;
  std::int64_t left_out = 0;  ///< Sound runs that the study, as last run, no longer asks for.
};

/// Reads one or more directories as one study, and changes nothing in them. Throws InputError if
/// one holds no results, has a newer format, or gives a label another meaning than the others.
[[nodiscard]] Results read_results(const std::vector<std::filesystem::path>& directories);

}  // namespace emden
