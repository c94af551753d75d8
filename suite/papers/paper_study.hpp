#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solvers/optimizers/chain/stage_table.hpp"
#include "suite/study/study.hpp"

namespace emden {

/// The built-in papers, sorted: the files under problems/papers.
[[nodiscard]] std::vector<std::string> paper_names();

struct ReproductionPlan {
  std::vector<std::string> papers =
      {};                        ///< Built-in names or files; by default, all that are built in.
  std::optional<int> runs = {};  ///< By default the paper's own, and three times that for a search.
  std::int64_t seed = 2021;
  /// Leaves out the other candidates of each open setting, and emden's own solvers.
  bool papers_only = false;
  /// Makes it a search of all combinations of the candidates, on a seed derived from `seed`.
  bool infer = false;
};

/// The study that reproduces some papers, and holds their files. Throws InputError.
[[nodiscard]] Study make_reproduction(const ReproductionPlan& plan, const StageTable& stages = {});

/// Puts a search's `block` into the file of the paper that was `searched`, in place of any earlier
/// one. Returns false for a built-in paper. Throws InputError if the file has changed since.
bool record_inference(const std::string& name_or_path, const StoredPaper& searched,
                      const std::string& block);

/// The papers of a stored reproduction. One of format 1 holds none: it gets the built-in papers
/// whose problems it has, each with the first solver that it ran on them.
[[nodiscard]] std::vector<StoredPaper> papers_of(const Study& study);

}  // namespace emden
