#pragma once

#include <string>
#include <vector>

#include "app/cli/command.hpp"
#include "reports/report.hpp"
#include "suite/study/study.hpp"

namespace emden {

/// What `run` and `compare` share: where and how a study is run, and its report.
class StudyJob {
 public:
  /// Declares the options, which `arguments.parse()` then fills in.
  explicit StudyJob(Arguments& arguments);
  StudyJob(const StudyJob&) = delete;
  StudyJob& operator=(const StudyJob&) = delete;

  [[nodiscard]] Exit carry_out(const Study& study) const;

 private:
  void run_here(const Study& study) const;
  /// Returns whether any run is left to the cluster.
  [[nodiscard]] bool submit(const Study& study) const;

  std::string out_;
  int threads_ = 0;
  std::string shard_;
  bool slurm_ = false;
  int tasks_ = 0;
  int tasks_at_once_ = 0;
  std::vector<std::string> sbatch_;
  bool no_report_ = false;
  ReportOptions report_;
};

}  // namespace emden
