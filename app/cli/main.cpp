#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "app/cli/command.hpp"
#include "core/error.hpp"

namespace emden {
namespace {

struct Command {
  const char* name;
  Exit (*run)(Arguments&);
  const char* summary;
  const char* example;
};

// clang-format off
constexpr Command commands[] = {
    {"reproduce", reproduce_command, "Run a paper's experiments, and set the results beside its tables",
     "emden reproduce --out results/reproduction"},
    {"solve", solve_command, "Solve one problem, and say whether the answer can be trusted",
     "emden solve lane-emden-5 --set n=3 --at 1,2,3 --save answer.json"},
    {"follow", follow_command, "Follow a branch of solutions round its folds",
     "emden follow ignition-extinction --vary lambda=1:6 --plot branch.svg"},
    {"evaluate", evaluate_command, "Evaluate a saved solution",
     "emden evaluate answer.json --at 0.5 --derivatives 2"},
    {"run", run_command, "Run a study, or finish an interrupted one, and write its report",
     "emden run global-stage --out results/global-stage"},
    {"compare", compare_command, "Compare solvers on problems, without a study file",
     "emden compare --problems 'pantograph-?' --solvers pso+slsqp,de1220+lm --out results/mine"},
    {"verify", verify_command, "Repeat stored runs, and say whether they come out the same",
     "emden verify results/mine --sample 20"},
    {"list", list_command, "List the problems, stages, activations and studies",
     "emden list --json"},
    {"report", report_command, "Write the report again from the stored runs alone",
     "emden report results/mine --budget 20000"},
    {"track", track_command, "Measure this build, add it to a history, and report regressions",
     "emden track --history results/history"},
};
// clang-format on

void print_help(std::FILE* stream) {
  fmt::print(stream,
             "Neural solvers and optimizer benchmarks for singular differential equations.\n"
             "Usage: emden COMMAND [OPTIONS]\n\nCommands:\n");
  for (const Command& command : commands) {
    fmt::print(stream, "  {:<11}{}\n  {:<11}  {}\n", command.name, command.summary, "",
               command.example);
  }
  fmt::print(stream,
             "\n'emden COMMAND --help' lists a command's options. 'emden --version' prints the "
             "version.\nExit status: 0 for success, 1 if the answer is no, 2 for bad input.\n");
}

Exit dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_help(stderr);
    return Exit::bad_input;
  }
  const std::string& first = words.front();
  if (first == "help" && words.size() > 1) return dispatch({words[1], "--help"});
  if (first == "--help" || first == "-h" || first == "help") {
    print_help(stdout);
    return Exit::success;
  }
  if (first == "--version") {
    fmt::print("emden {}\n", EMDEN_VERSION);
    return Exit::success;
  }
  std::vector<std::string> names{"--help", "--version"};
  for (const Command& command : commands) {
    names.emplace_back(command.name);
    if (first != command.name) continue;
    Arguments arguments(first, command.summary, command.example, {words.begin() + 1, words.end()});
    return command.run(arguments);
  }
  throw InputError(fmt::format("unknown command '{}'", first), suggest(first, names));
}

}  // namespace
}  // namespace emden

int main(int count, char** words) {
  try {
    const emden::Exit status = emden::dispatch({words + 1, words + count});
    if (std::fflush(stdout) != 0) throw emden::InputError("cannot write to standard output");
    return static_cast<int>(status);
  } catch (const emden::HelpShown&) {
    return 0;
  } catch (const emden::InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  return static_cast<int>(emden::Exit::bad_input);
}
