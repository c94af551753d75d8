#include <fmt/core.h>

#include "reports/writing/table.hpp"
#include "suite/cli/command.hpp"
#include "suite/cli/solution_output.hpp"
#include "suite/solve/saved.hpp"

namespace emden {

Exit evaluate_command(Arguments& arguments) {
  std::string file;
  arguments.text("FILE", file, "", "A solution from 'emden solve --save'");
  SolutionOutput output(arguments);
  arguments.parse();

  const SavedSolution saved = load_solution(file);
  const Solution& solution = saved.solution;
  const Verdict& verdict = saved.verdict;
  output.check(solution.pieces[0].front().left, solution.pieces[0].back().right, file);

  if (!verdict.solved) fmt::print(stderr, "NOT SOLVED: {}.\n", printable(verdict.reason));
  write_then_print([&] { output.write_files(solution, verdict.solved ? "" : "NOT SOLVED"); },
                   [&] { output.print_table(solution); });
  return verdict.solved ? Exit::success : Exit::no;
}

}  // namespace emden
