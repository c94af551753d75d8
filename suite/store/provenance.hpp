#pragma once

#include <map>
#include <string>

namespace emden {

/// A build on a kind of processor. People publish it, so it names no user, host or path.
struct Provenance {
  std::string version;
  std::string commit;  ///< Ends in "-dirty" if files were edited; "unknown" outside git.
  std::string compiler;
  std::string build_type;
  std::map<std::string, std::string> libraries;  ///< Name to version.
  std::string processor;
  std::string simd;

  /// A hash of all the above, as in `Timing::machine`.
  [[nodiscard]] std::string id() const;
  bool operator==(const Provenance&) const = default;
};

}  // namespace emden
