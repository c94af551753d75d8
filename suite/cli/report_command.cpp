#include <limits>

#include "suite/cli/report_output.hpp"

namespace emden {

Exit report_command(Arguments& arguments) {
  std::vector<std::string> directories;
  std::string out;
  ReportOptions options;
  arguments.texts("DIR", directories, "", "Results directories; several are reported together");
  arguments.text("--out", out, "DIR", "Where to write the report, if not in the first directory");
  declare_report_options(arguments, options);
  arguments.integer("--budget", options.budget, 1, std::numeric_limits<std::int64_t>::max(),
                    "Read each run as its best so far after this many evaluations");
  arguments.parse();
  return report_on({directories.begin(), directories.end()},
                   out.empty() ? directories.front() : out, options);
}

}  // namespace emden
