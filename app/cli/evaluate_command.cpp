#include <fmt/format.h>

#include "app/cli/command.hpp"
#include "app/cli/solution_output.hpp"
#include "reports/render/table.hpp"
#include "suite/solve/saved.hpp"

namespace emden {

Exit evaluate_command(Arguments& arguments) {
  std::string file;
  arguments.text("FILE", file, "", "A solution from 'emden solve --save'");
  SolutionOutput output(arguments);
  arguments.parse();

  const SavedSolution saved = load_solution(file);
  output.read_points(saved.solution.domain(), saved.parameters);
  output.check_files(file);
  const Judged answer{saved.solution, {}, saved.errors};
  output.deliver({&answer, 1}, {}, saved.solved ? "" : "NOT SOLVED", {},
                 output.table_text({&answer, 1}));
  if (saved.solved && saved.errors.empty())
    fmt::print(stderr,
               "This file has no error estimates for its digits or derivatives. Solve the problem "
               "again for those.\n");
  if (!saved.solved) fmt::print(stderr, "NOT SOLVED: {}.\n", printable(saved.reason));
  return saved.solved ? Exit::success : Exit::no;
}

}  // namespace emden
