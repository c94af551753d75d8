#include "app/cli/output_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/error.hpp"
#include "core/files.hpp"

namespace emden {
namespace {

// Opening /dev/stdout again would truncate a file that the shell is appending to.
bool is_standard_output(const std::string& name) {
  return name == "-" || name == "/dev/stdout" || name == "/dev/fd/1";
}

// A pipe, such as the shell's >(...), has no canonical path.
std::filesystem::path identity_of(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path canonical = weakly_canonical(absolute(path), error);
  return error ? path : canonical;
}

}  // namespace

void require_distinct_files(const std::filesystem::path& input, std::vector<std::string> names) {
  std::erase(names, "");
  if (std::ranges::count_if(names, is_standard_output) > 1)
    throw InputError("two outputs would go to standard output", "Write one of them to a file.");
  std::set<std::filesystem::path> files{identity_of(input)};
  for (const std::string& file : names) {
    if (!is_standard_output(file) && !files.insert(identity_of(file)).second)
      throw InputError(fmt::format("'{}' is the input, or is named for two outputs", file),
                       "Choose another name.");
  }
}

void require_svg(const std::string& name) {
  if (!name.empty() && !name.ends_with(".svg") && !is_standard_output(name))
    throw InputError("the plot is written as SVG", "End its name in .svg.");
}

void deliver_files(const std::vector<OutputFile>& files, const std::string& text) {
  std::optional<std::string> piped;
  std::exception_ptr failure;
  for (const OutputFile& file : files) {
    try {
      if (is_standard_output(file.name)) {
        piped = file.content();
      } else if (!file.name.empty()) {
        write_named_file(file.name, file.content());
      }
    } catch (const std::runtime_error&) {
      if (!failure) failure = std::current_exception();
    }
  }
  fmt::print(piped ? stderr : stdout, "{}", text);
  if (piped) fmt::print("{}", *piped);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace emden
