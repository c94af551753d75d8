#include <boost/algorithm/string/trim.hpp>
#include <fstream>

#include "solvers/models/activation.hpp"
#include "suite/run/execute.hpp"

namespace emden {
namespace {

#include "build_facts.inc"
#include "commit.inc"

// Linux names an x86 processor, and numbers an ARM one.
std::string processor() {
  std::ifstream stream("/proc/cpuinfo");
  std::string name;
  for (std::string line; std::getline(stream, line) && !line.empty();) {
    std::string value = boost::trim_copy(line.substr(line.find(':') + 1));
    if (line.starts_with("model name")) return value;
    if (line.starts_with("CPU implementer")) name = "ARM implementer " + value;
    if (line.starts_with("CPU part")) name += " part " + value;
  }
  return name.empty() ? "unknown" : name;
}

}  // namespace

Provenance current_provenance() {
  return {
      version,     commit,       compiler, build_type, {std::begin(libraries), std::end(libraries)},
      processor(), simd_target()};
}

}  // namespace emden
