#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "suite/store/store.hpp"

namespace emden {

struct SlurmOptions {
  std::filesystem::path program;  ///< emden, at a path that the nodes see too.
  int tasks = 100;        ///< The most tasks in the array. The cluster's limit may lower it.
  int tasks_at_once = 0;  ///< The most tasks that run together; 0 leaves that to the cluster.
  int threads = 0;        ///< For each task; 0 means the cores that Slurm gives it.
  std::vector<std::string> sbatch;  ///< Passed on to sbatch, except for --quiet.
  std::vector<std::string> report;  ///< The report's command, before the directory; may be empty.
  Notice notice = [](const std::string&) {};
};

struct Submission {
  std::string active_job;  ///< An earlier array for this directory, if one has not ended yet.
  std::int64_t missing = 0;
  int tasks = 0;
  std::string array_job;  ///< Empty if nothing was submitted.
  std::string report_job;
};

/// Submits the runs that `directory` lacks as a job array, and a job that writes the report when
/// the array ends, however it ends. Throws InputError if Slurm refuses.
Submission submit_study(const Study& study, const std::filesystem::path& directory,
                        const SlurmOptions& options);

}  // namespace emden
