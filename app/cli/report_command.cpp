
#include "app/cli/report_output.hpp"

namespace emden {

Exit report_command(Arguments& arguments) {
  std::vector<std::string> directories;
  std::string out;
  ReportOptions options;
  arguments.texts("DIR", directories, "", "Results directories; several are reported together");
  arguments.text("--out", out, "DIR", "Where to write the report, if not in the first directory");
  declare_report_options(arguments, options);
  arguments.budget(options.budget, "Read each run as its best so far after this many evaluations");
  arguments.parse();
  return report_on({directories.begin(), directories.end()},
                   out.empty() ? directories.front() : out, options);
}

}  // namespace emden
