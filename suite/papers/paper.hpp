#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "suite/papers/method.hpp"
#include "suite/papers/printed_networks.hpp"
#include "suite/papers/published.hpp"
#include "suite/scoring/indices.hpp"
#include "suite/study/study.hpp"

namespace emden {

/// What the search for a paper's open settings found, as its file records it.
struct InferenceRecord {
  std::int64_t seed = 0;
  int runs = 0;
  int combinations = 0;
  std::string basis;  ///< The `search_basis` at that time.
  /// For each problem, the share of its cells that agree under the choice made without it.
  std::vector<std::pair<std::string, double>> held_out;
};

/// A paper, as its file describes it. docs/paper-files.md has the format.
struct Paper {
  /// Reads what does not depend on the problems. With `for_search`, what an earlier search
  /// inferred is left unread. Throws InputError.
  Paper(const Yaml& file, const std::string& default_name, bool for_search);

  /// Reads the tables, misprints and printed weights of these problems. Throws InputError.
  void read_published(const Yaml& file, std::vector<PaperProblem> resolved,
                      const TableReader& read);

  /// The points at which its tables give errors, rising.
  [[nodiscard]] std::vector<double> table_points(std::size_t problem, int unknown) const;

  std::string name;
  std::string title;
  std::string citation;
  int runs = 0;
  PaperMethod method;
  std::optional<InferenceRecord> inference;
  std::vector<Index> indices{all_indices().begin(),
                             all_indices().end()};  ///< Those that it reports.
  std::vector<std::string> notes;
  std::vector<std::string> errata;

  std::vector<PaperProblem> problems;
  std::vector<PublishedCell> cells;
  std::string weights_source;
  std::vector<PrintedNetwork> networks;
};

/// A paper that was stored with `study`. Throws InputError.
[[nodiscard]] Paper read_stored_paper(const StoredPaper& stored, const Study& study);

/// A digest of all in a paper that a search depends on.
[[nodiscard]] std::string search_basis(const Paper& paper, const Study& study);

/// The bytes of a paper's file with its `inferred` block added or replaced, and all else as it was.
/// Throws InputError if the file's layout does not allow that.
[[nodiscard]] std::string with_inferred(const std::string& bytes, const std::string& file_name,
                                        std::string block);
[[nodiscard]] std::string inferred_block(const MethodChoice& choice, const InferenceRecord& record);

}  // namespace emden
