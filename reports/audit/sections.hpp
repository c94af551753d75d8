#pragma once

#include <string>
#include <vector>

#include "reports/audit/cells.hpp"
#include "reports/audit/printed_weights.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// The paper's method with one range of the global search.
struct RangeTrial {
  std::string range;  ///< "[-5, 5]"
  std::vector<Experiment> experiments;
};

/// Both papers' experiments at each range that was run, the default first.
[[nodiscard]] std::vector<RangeTrial> range_trials(const Results& results);

void add_paper_tables(Page& page, const Results& results, const Paper& paper,
                      const std::vector<Experiment>& ours, const std::vector<JudgedCell>& cells);
void add_search_range(Page& page, const std::vector<RangeTrial>& trials);
void add_printed_networks(Page& page, const std::vector<PrintedNetwork>& networks);
/// `auto` and `chebyshev`, if they were run.
void add_own_solvers(Page& page, const Results& results);
void export_cells(Page& page, const std::vector<JudgedCell>& cells);

}  // namespace emden
