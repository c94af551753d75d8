#include "tests/support/support.hpp"

#include <cerrno>
#include <cstdlib>
#include <limits>

#include "core/files.hpp"

namespace emden {

ScratchDirectory::ScratchDirectory() {
  std::string name = std::filesystem::temp_directory_path() / "emden-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  path_ = name;
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchDirectory::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  write_named_file(path_ / name, content);
  return path_ / name;
}

std::string ScratchDirectory::read(const std::string& name) const {
  return read_file(path_ / name, std::numeric_limits<int>::max());
}

std::vector<std::string> emden_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), EMDEN_PROGRAM);
  return arguments;
}

ProcessResult run_emden(std::vector<std::string> arguments,
                        const std::filesystem::path& directory) {
  return Process(emden_command(std::move(arguments)), {}, directory).wait();
}

}  // namespace emden
