#include "suite/problem/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "suite/core/embedded.hpp"
#include "suite/core/files.hpp"
#include "suite/core/yaml.hpp"

namespace emden {
namespace {

std::string name_of(const EmbeddedFile& file) {
  return std::filesystem::path(file.path).stem().string();
}

}  // namespace

std::vector<std::string> problem_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files("equations/")) names.push_back(name_of(file));
  std::ranges::sort(names);
  return names;
}

Problem load_problem(const std::string& name_or_path, const ParameterValues& values,
                     const std::filesystem::path& directory) {
  for (const EmbeddedFile& file : embedded_files("equations/"))
    if (name_of(file) == name_or_path)
      return parse_problem(file.text, name_or_path + ".yaml", values);
  const std::filesystem::path path = directory / name_or_path;
  std::error_code ignored;
  if (name_or_path.find_first_of("./") == std::string::npos && !exists(path, ignored)) {
    throw InputError(fmt::format("there is no problem or file named '{}'", name_or_path),
                     suggest(name_or_path, problem_names()));
  }
  return parse_problem(read_file(path, most_yaml_bytes), path.string(), values);
}

}  // namespace emden
