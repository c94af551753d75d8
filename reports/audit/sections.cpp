#include "reports/audit/sections.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "problems/files/registry.hpp"
#include "reports/common/provenance.hpp"
#include "reports/common/runs.hpp"
#include "reports/render/numbers.hpp"

namespace emden {
namespace {

Cell side_by_side(const JudgedCell& cell) {
  constexpr std::array marks = {"≈", "<", ">", "?", "/"};
  const bool printed_plainly = cell.printed.find('e') == std::string::npos;
  // No-break spaces keep a pair on one line.
  Cell shown = fmt::format("{}\u00a0{}\u00a0{}",
                           (printed_plainly ? rounded(cell.ours) : scientific(cell.ours)).text,
                           marks.at(static_cast<std::size_t>(cell.agreement)), cell.printed);
  shown.strong = cell.agreement == Agreement::better || cell.agreement == Agreement::worse;
  return shown;
}

// Cells come row by row, and a row ends where the first column comes again.
Table arrange(const std::vector<JudgedCell>& cells, bool by_point) {
  Table table{{by_point ? "x" : "Problem"}};
  for (const JudgedCell& cell : cells) {
    if (cell.column == cells.front().column)
      table.rows.push_back({by_point ? Cell(cell.x) : Cell(cell.problem)});
    if (table.rows.size() == 1) table.header.push_back(cell.column);
    table.rows.back().push_back(side_by_side(cell));
  }
  return table;
}

template <class Condition>
std::vector<JudgedCell> only(std::vector<JudgedCell> cells, Condition wanted) {
  std::erase_if(cells, std::not_fn(wanted));
  return cells;
}

void add_statement(Page& page, const Experiment& ours) {
  const Problem problem = load_problem(ours.problem);
  std::vector<std::string> parts = {problem.equations.at(0)};
  parts.insert(parts.end(), problem.conditions.begin(), problem.conditions.end());
  for (const auto& [name, value] : problem.parameters)
    parts.push_back(fmt::format("{} = {}", name, value));
  const auto astray =
      std::ranges::count_if(ours.runs(), [](const RunRecord& run) { return run.max_error > 1; });
  page.say("`{}`. Of our {}, {} ended more than 1 from the exact solution.",
           fmt::join(parts, "`, `"), counted(ours.runs().size(), "run"),
           astray == 0 ? "none" : std::to_string(astray));
}

void add_index_table(Page& page, const Paper& paper, const std::vector<Experiment>& ours) {
  page.heading(3, "Our indices");
  Table table{{"Problem", "Index"}};
  for (const ErrorColumn& column : paper.columns) table.header.push_back(column.heading);
  for (const Experiment& experiment : ours) {
    for (const std::string& name : paper.indices) {
      const Sample sample(experiment.values(find_index(name)));
      Row& row = table.rows.emplace_back(Row{experiment.problem, name});
      for (const ErrorColumn& column : paper.columns)
        row.push_back(scientific((sample.*column.statistic)()));
    }
  }
  page.table(table);
  page.export_table(fmt::format("paper-{}-indices", paper.number), table);
}

}  // namespace

std::vector<RangeTrial> range_trials(const Results& results) {
  std::map<double, RangeTrial> trials;
  for (const Paper& paper : papers()) {
    for (const StudySolver& solver : results.study.solvers) {
      const bool changed = solver.settings.contains("range");
      if (solver.name != paper.method || solver.settings.size() != (changed ? 1 : 0)) continue;
      const double range = changed ? parse_number(solver.settings.at("range")).value_or(0) : 1;
      trials[range].range = fmt::format("[-{0}, {0}]", range);
      for (const std::string& problem : paper.problems) {
        trials[range].experiments.emplace_back(results, paper, problem, solver.label);
      }
    }
  }
  std::vector<RangeTrial> ordered;
  ordered.reserve(trials.size());
  for (auto& [range, trial] : trials) ordered.push_back(std::move(trial));
  return ordered;
}

void add_paper_tables(Page& page, const Results& results, const Paper& paper,
                      const std::vector<Experiment>& ours, const std::vector<JudgedCell>& cells) {
  page.heading(2, fmt::format("Paper {}: {}", paper.number, paper.method));
  page.say("{}.", paper.citation);
  page.say(
      "Each cell reads **ours, mark, published**: ≈ agrees, \\< ours is better, \\> ours is worse, "
      "? misprinted.");
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const std::string& name = ours[i].problem;
    page.heading(3, fmt::format("Table {}: absolute error on {}", paper.error_tables.at(i), name));
    add_statement(page, ours[i]);
    const Table table = arrange(
        only(cells,
             [&](const JudgedCell& cell) { return cell.problem == name && !std::isnan(cell.x); }),
        true);
    page.table(table);
    page.export_table("errors-" + name, table);
  }

  Table last =
      arrange(only(cells, [](const JudgedCell& cell) { return std::isnan(cell.x); }), false);
  if (paper.number == 1) {
    page.heading(3, "Table 3: complexity");
    page.say(
        "The published iterations and times are shown in the columns where they belong. Ours are "
        "CPU seconds; the paper's come from MATLAB on unstated hardware.");
    for (std::string& heading : last.header) {
      if (heading.starts_with("Seconds")) heading = time_heading(results, heading);
    }
  } else {
    page.heading(3, "Table 4: global indices");
    page.say("The published minima may be means; ours are in the next table.");
  }
  page.table(last);
  page.export_table(paper.number == 1 ? "paper-1-complexity" : "paper-2-global-indices", last);
  add_index_table(page, paper, ours);
}

void add_search_range(Page& page, const std::vector<RangeTrial>& trials) {
  page.heading(2, "The assumed search range");
  page.say(
      "Neither paper says where its global stage searches. We use [-1, 1] for every weight, and "
      "**chose that after seeing which range gives results like the papers'**. "
      "The local stage may use [-20, 20] in every case.");
  if (trials.size() < 2) {
    page.say(
        "Other ranges were not run. `emden reproduce` runs them unless it is given "
        "`--papers-only`.");
    return;
  }
  page.say(
      "Each cell is our largest median error, then its ratio to the published one. Ratios above {} "
      "are bold.",
      allowed_factor);
  Table table{{"Problem", "Published"}};
  for (const RangeTrial& trial : trials) {
    table.header.push_back(trial.range);
    for (std::size_t i = 0; i < trial.experiments.size(); ++i) {
      const Experiment& ours = trial.experiments[i];
      if (i == table.rows.size())
        table.rows.push_back({ours.problem, scientific(ours.published_largest_median(), 2)});
      Cell cell(ours.largest_median(),
                fmt::format("{} (×{})", scientific(ours.largest_median(), 2).text,
                            fixed(ours.ratio(), 2).text));
      cell.strong = ours.ratio() > allowed_factor;
      table.rows[i].push_back(cell);
    }
  }
  for (Row& row : table.rows) row.resize(table.header.size());
  page.table(table);
  page.export_table("search-range", table);
}

void add_printed_networks(Page& page, const std::vector<PrintedNetwork>& networks) {
  page.heading(2, "The printed weights");
  page.say(
      "Paper 2 prints one network for each case, in equations 20 to 22. Evaluating them involves "
      "no chance, so it checks our network and loss: "
      "the expected figures were computed without emden. The network of case 3 is **not a "
      "solution**. It ends near y(1) = -2 instead of 2, on the false branch that y² allows when "
      "eps is small. The paper's large means suggest that several of its runs ended there.");
  Table table{{"Problem", "Largest error", "Expected", "Loss", "Expected", "y(1)", "Check"}};
  for (const PrintedNetwork& network : networks) {
    table.rows.push_back({network.problem, scientific(network.largest_error, 5),
                          scientific(network.expected_error, 5), scientific(network.loss, 5),
                          scientific(network.expected_loss, 5), fixed(network.last_value, 4),
                          network.as_expected() ? "passed" : "FAILED"});
  }
  page.table(table);
  page.export_table("printed-weights", table);
}

void add_own_solvers(Page& page, const Results& results) {
  Table table{{"Problem", "Solver", "From", "Largest median error", "Worst run",
               "Median evaluations", time_heading(results, "Median CPU seconds")}};
  for (const Paper& paper : papers()) {
    for (const std::string& problem : paper.problems) {
      std::vector<Row> rows;
      for (const std::string& solver :
           {paper.method, std::string("auto"), std::string("chebyshev")}) {
        const Experiment ours(results, paper, problem, solver);
        if (ours.runs().empty()) continue;
        rows.push_back({problem, solver,
                        solver == paper.method ? fmt::format("paper {}", paper.number) : "emden",
                        scientific(ours.largest_median(), 2),
                        scientific(sample_of(ours.runs(), &RunRecord::max_error).max(), 2),
                        fixed(sample_of(ours.runs(), &RunRecord::evaluations).median()),
                        rounded(sample_of(ours.runs(), [](const RunRecord& run) {
                                  return run.timing.cpu_seconds;
                                }).median())});
      }
      if (rows.size() > 1) table.rows.insert(table.rows.end(), rows.begin(), rows.end());
    }
  }
  if (table.rows.empty()) return;
  page.heading(2, "Beyond the papers: emden's own solvers");
  page.say(
      "These play no part in the reproduction. `auto` trains a network on the same equation, but "
      "picks its own width, points and optimizer. `chebyshev` is the classical yardstick, and uses "
      "no network. "
      "Both stop once they can vouch for a relative error of 1e-6. Their evaluations are of other "
      "grids and sizes, so compare the times.");
  page.table(table);
  page.export_table("own-solvers", table);
}

void export_cells(Page& page, const std::vector<JudgedCell>& cells) {
  Table table{{"paper", "table", "problem", "x", "column", "published", "ours", "interval_low",
               "interval_high", "verdict"}};
  for (const JudgedCell& cell : cells) {
    table.rows.push_back({static_cast<double>(cell.paper), static_cast<double>(cell.table),
                          cell.problem, cell.x, cell.column, cell.published, cell.ours,
                          cell.plausible.low, cell.plausible.high, to_text(cell.agreement)});
  }
  page.export_file("tables/cells.csv", to_csv(table));
}

}  // namespace emden
