#pragma once

#include "app/cli/arguments.hpp"

namespace emden {

enum class Exit {
  success = 0,
  no = 1,         ///< The command ran, and the answer is no.
  bad_input = 2,  ///< Commands throw InputError for this.
};

// Each has a file NAME_command.cpp and a line in the table in main.cpp.
Exit reproduce_command(Arguments& arguments);
Exit solve_command(Arguments& arguments);
Exit follow_command(Arguments& arguments);
Exit evaluate_command(Arguments& arguments);
Exit track_command(Arguments& arguments);
Exit list_command(Arguments& arguments);
Exit report_command(Arguments& arguments);
Exit run_command(Arguments& arguments);
Exit compare_command(Arguments& arguments);
Exit verify_command(Arguments& arguments);

}  // namespace emden
