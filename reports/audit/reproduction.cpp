#include "reports/audit/reproduction.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "reports/audit/notes.hpp"
#include "reports/audit/paper_figures.hpp"
#include "reports/audit/sections.hpp"
#include "reports/render/numbers.hpp"

namespace emden {
namespace {

struct Tally {
  template <class Condition>
  Tally(const std::vector<JudgedCell>& cells, Condition counts) {
    for (const JudgedCell& cell : cells) {
      if (counts(cell)) ++by_agreement.at(static_cast<std::size_t>(cell.agreement));
    }
  }
  [[nodiscard]] double operator[](Agreement agreement) const {
    return by_agreement.at(static_cast<std::size_t>(agreement));
  }
  [[nodiscard]] double judged() const {
    return (*this)[Agreement::agrees] + (*this)[Agreement::better] + (*this)[Agreement::worse];
  }

  std::array<double, 5> by_agreement{};
};

bool within_factor(const Experiment& ours) { return ours.ratio() <= allowed_factor; }

Table overview(const std::vector<Experiment>& experiments, const std::vector<JudgedCell>& cells) {
  Table table{{"Problem", "Runs", "Largest median error", "Published", "Ratio", "Test",
               "Cells agreeing", "Better", "Worse", "Misprinted"}};
  for (const Experiment& ours : experiments) {
    const Tally tally(cells, [&](const JudgedCell& cell) { return cell.problem == ours.problem; });
    const char* missed = ours.runs().empty() ? "no runs" : "MISSED";
    table.rows.push_back(
        {ours.problem, fixed(static_cast<double>(ours.runs().size())),
         scientific(ours.largest_median(), 2), scientific(ours.published_largest_median(), 2),
         fixed(ours.ratio(), 2), within_factor(ours) ? "passed" : missed, tally[Agreement::agrees],
         tally[Agreement::better], tally[Agreement::worse], tally[Agreement::misprinted]});
  }
  return table;
}

// Each paper's kinds of cell with the given verdict: "agrees" if two thirds of them do, and
// otherwise the commoner of better and worse.
std::string kinds_of_cell(const std::vector<JudgedCell>& cells, Agreement verdict) {
  std::string text;
  for (const Paper& paper : papers()) {
    std::set<std::string> seen;
    std::vector<std::string> kinds;
    for (const JudgedCell& first : cells) {
      if (first.paper != paper.number || !seen.insert(first.group).second) continue;
      const Tally tally(cells, [&](const JudgedCell& cell) {
        return cell.paper == paper.number && cell.group == first.group;
      });
      Agreement usual =
          tally[Agreement::better] > tally[Agreement::worse] ? Agreement::better : Agreement::worse;
      if (3 * tally[Agreement::agrees] >= 2 * tally.judged()) usual = Agreement::agrees;
      if (usual != verdict || tally.judged() == 0) continue;
      const bool mixed =
          verdict == Agreement::better && 10 * tally[Agreement::worse] >= tally.judged();
      kinds.push_back(
          fmt::format("{} ({} of {} cells{})", first.group, tally[verdict], tally.judged(),
                      mixed ? fmt::format(", but worse in {}", tally[Agreement::worse]) : ""));
    }
    if (!kinds.empty())
      text += fmt::format(" Paper {}'s {}.", paper.number, fmt::join(kinds, ", "));
  }
  return text.empty() ? " None." : text;
}

std::string range_caveat(const std::vector<RangeTrial>& trials) {
  std::string text =
      "**The result rests on an assumption.** Neither paper states the range of its global search. "
      "We chose [-1, 1] after seeing results.";
  for (std::size_t i = 1; i < trials.size(); ++i) {
    const std::vector<Experiment>& tried = trials[i].experiments;
    text += fmt::format(
        " With {}, the test passes on {} of {}.", trials[i].range,
        std::ranges::count_if(tried, within_factor),
        std::ranges::count_if(tried, [](const Experiment& ours) { return !ours.runs().empty(); }));
  }
  return text;
}

ReproductionFindings add_opening(Page& page, const std::vector<Experiment>& experiments,
                                 const std::vector<JudgedCell>& cells,
                                 const std::vector<RangeTrial>& trials,
                                 const std::vector<PrintedNetwork>& networks) {
  const bool weights_pass = std::ranges::all_of(networks, &PrintedNetwork::as_expected);
  const auto passing = std::ranges::count_if(experiments, within_factor);
  const bool passed = weights_pass && passing == std::ssize(experiments);
  const std::string headline =
      passed ? "The reproduction passes its test." : "The reproduction misses its test.";
  const std::string test = fmt::format(
      "On {} of {} problems, our largest median error is at most {} times the published one. Paper "
      "2's printed weights {} the expected figures.",
      passing, experiments.size(), allowed_factor, weights_pass ? "give" : "do NOT give");
  const Tally all(cells, [](const JudgedCell&) { return true; });
  page.say(
      "**{}** {} That test is of the errors' size. Cell by cell, {} of the {} that can be judged "
      "agree.",
      headline, test, all[Agreement::agrees], all.judged());
  const Table table = overview(experiments, cells);
  page.table(table);
  page.export_table("overview", table);

  std::vector<std::string> items = {
      "**Reproduced**, with two thirds or more agreeing:" + kinds_of_cell(cells, Agreement::agrees),
      "**Not reproduced, ours being worse:**" + kinds_of_cell(cells, Agreement::worse),
      "**Not reproduced, ours being better:**" + kinds_of_cell(cells, Agreement::better),
      range_caveat(trials)};
  items.push_back(fmt::format(
      "**The papers have errors.** {} of their {} cells are misprinted, and the network printed "
      "for pantograph-3 is not a solution: it is wrong by {}.",
      all[Agreement::misprinted], cells.size(), fixed(networks.back().largest_error, 2).text));
  std::string few_runs;
  if (std::ranges::any_of(experiments, [](const Experiment& ours) {
        return ours.runs().size() < published_runs;
      })) {
    few_runs =
        "With fewer than the papers' 30 runs, the test may miss by chance, and cells agree more "
        "easily.";
    items.push_back("**Few runs.** " + few_runs);
  }
  page.list(items);
  page.say(
      "Below: [the rule](#how-a-cell-is-judged), [paper 1](#paper-1-gaasa), [paper "
      "2](#paper-2-psosqp), [the search range](#the-assumed-search-range), "
      "[the printed weights](#the-printed-weights), [settings](#stated-and-assumed-settings), "
      "[errata](#errata).");

  std::string summary = fmt::format("{:<14}{:>22}{:>11}{:>8}\n", "problem", "largest median error",
                                    "published", "ratio");
  for (const Row& row : table.rows) {
    summary += fmt::format("{:<14}{:>22}{:>11}{:>8}  {}\n", row[0].text, row[2].text, row[3].text,
                           row[4].text, row[5].text);
  }
  summary += fmt::format(
      "\n{}\n{}\nOf {} published cells, {} agree, ours are better in {} and worse in {}, and {} "
      "are misprinted.\n",
      headline, test, cells.size(), all[Agreement::agrees], all[Agreement::better],
      all[Agreement::worse], all[Agreement::misprinted]);
  return {few_runs.empty() ? summary : summary + few_runs + '\n', passed};
}

}  // namespace

ReproductionFindings add_reproduction(Page& page, const Results& results) {
  std::vector<Experiment> all_experiments;
  std::vector<JudgedCell> all_cells;
  std::vector<std::vector<JudgedCell>> cells;
  for (const Paper& paper : papers()) {
    const std::vector<Experiment> ours = experiments(results, paper);
    cells.push_back(judge_cells(paper, ours));
    all_experiments.insert(all_experiments.end(), ours.begin(), ours.end());
    all_cells.insert(all_cells.end(), cells.back().begin(), cells.back().end());
  }
  const std::vector<RangeTrial> trials = range_trials(results);
  const std::vector<PrintedNetwork> networks = evaluate_printed_networks();

  ReproductionFindings findings = add_opening(page, all_experiments, all_cells, trials, networks);
  add_rule(page);
  export_cells(page, all_cells);
  for (const Paper& paper : papers()) {
    const std::vector<Experiment> ours = experiments(results, paper);
    add_paper_tables(page, results, paper, ours, cells.at(paper.number - 1));
    add_paper_figures(page, paper, ours);
  }
  add_search_range(page, trials);
  add_printed_networks(page, networks);
  add_settings(page);
  add_errata(page);
  add_own_solvers(page, results);
  return findings;
}

}  // namespace emden
