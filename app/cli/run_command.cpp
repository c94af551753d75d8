#include "app/cli/study_job.hpp"
#include "suite/run/load_study.hpp"

namespace emden {

Exit run_command(Arguments& arguments) {
  std::string study;
  arguments.text("STUDY", study, "", "A built-in study, a study file, or a results directory");
  StudyJob job(arguments);
  arguments.parse();
  return job.carry_out(load_study(study));
}

}  // namespace emden
