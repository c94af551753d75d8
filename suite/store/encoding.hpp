#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "suite/store/provenance.hpp"
#include "suite/store/run_record.hpp"
#include "suite/study/study.hpp"

namespace emden {

/// Stored text that cannot be used.
struct Malformed : std::runtime_error {
  explicit Malformed(const std::string& cause, int at_line = 1)
      : std::runtime_error(cause), line(at_line) {}
  int line;
};

/// Stored text from a later release.
struct NewerFormat : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Which run a line holds.
struct RunKey {
  std::string problem;
  std::string solver;
  int run = 0;
  std::string spec;
};

// The JSON of docs/stored-results.md. Decoding throws Malformed or NewerFormat.

/// One line, without its line end.
[[nodiscard]] std::string encode_record(const RunRecord& record);
[[nodiscard]] RunRecord decode_record(std::string_view line);
/// Checks the line as `decode_record` does, in a fraction of the time.
[[nodiscard]] RunKey decode_key(std::string_view line);
/// Whether a file's last line, which has no line end, is only the start of a record.
[[nodiscard]] bool is_torn(std::string_view line);
/// The names of the fields, `timing` aside, in which two records differ.
[[nodiscard]] std::string differing_fields(const RunRecord& one, const RunRecord& other);

struct StoredStudy {
  Study study;
  bool edited = false;  ///< It does not match its checksum.
};

[[nodiscard]] std::string encode_study(const Study& study);
[[nodiscard]] StoredStudy decode_study(std::string_view text);

[[nodiscard]] std::string encode_provenance(const Provenance& provenance);
[[nodiscard]] Provenance decode_provenance(std::string_view text);

}  // namespace emden
