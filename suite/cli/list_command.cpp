#include <fmt/core.h>

#include "suite/cli/command.hpp"
#include "suite/core/embedded.hpp"

namespace emden {

Exit list_command(Arguments& arguments) {
  arguments.parse();
  for (const EmbeddedFile& file : embedded_files("")) fmt::print("{}\n", file.path);
  return Exit::success;
}

}  // namespace emden
