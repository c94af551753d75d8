#include "suite/store/provenance.hpp"

#include <fmt/format.h>

#include "core/digest.hpp"

namespace emden {

std::string Provenance::id() const {
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}", version, commit, compiler, build_type, processor, simd);
  for (const auto& [name, release] : libraries) text += fmt::format("\n{} {}", name, release);
  return digest(text);
}

}  // namespace emden
