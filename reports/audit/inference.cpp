#include "reports/audit/inference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "reports/audit/audit.hpp"
#include "reports/render/numbers.hpp"

namespace emden {
namespace {

constexpr std::size_t max_ranked = 12;

// Best first, by the score on the error cells that `counts`. Ties keep the file's order.
std::vector<const Trial*> ranked(const Audit& audit, const CellFilter& counts) {
  std::vector<std::pair<double, const Trial*>> scored;
  for (const Trial& trial : audit.trials)
    scored.emplace_back(
        Tally(trial.cells, [&](const JudgedCell& cell) { return cell.is_error() && counts(cell); })
            .score(),
        &trial);
  std::ranges::stable_sort(scored, {}, [](const auto& one) { return one.first; });
  std::vector<const Trial*> trials(scored.size());
  std::ranges::transform(scored, trials.begin(), [](const auto& one) { return one.second; });
  return trials;
}

std::string describe(const Trial& trial) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : trial.method.choice)
    parts.push_back(fmt::format("{} = {}", name, value));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string value_in(const Trial& trial, const std::string& setting) {
  const auto found = trial.method.choice.find(setting);
  return found == trial.method.choice.end() ? "–" : found->second;
}

Table with_figures(std::vector<std::string> header) {
  header.insert(header.end(),
                {"Score", "Error cells agreeing", "Typical ratio", "Other cells agreeing"});
  return {std::move(header)};
}

void add_figures(Table& table, Row row, const Trial& trial) {
  const Tally errors = trial.errors();
  row.insert(row.end(), {fixed(errors.score(), 3), percent(errors.share_agreeing()),
                         rounded(errors.typical_ratio()), trial.others().agreeing()});
  table.rows.push_back(std::move(row));
}

void add_ranking(Page& page, const Audit& audit, const std::vector<const Trial*>& order) {
  std::vector<std::string> names;
  for (const auto& [name, value] : audit.paper.method.adopted()) names.push_back(name);
  Table table = with_figures(names);
  for (const Trial* trial : order) {
    Row row;
    for (const std::string& name : names) row.emplace_back(value_in(*trial, name));
    add_figures(table, std::move(row), *trial);
  }
  page.heading(3, "The best combinations");
  page.say("[tables/{0}-combinations.csv](tables/{0}-combinations.csv) has all {1}.", audit.stem(),
           order.size());
  page.export_table(audit.stem() + "-combinations", table);
  table.rows.resize(std::min(table.rows.size(), max_ranked));
  page.table(table);
}

void add_dependence(Page& page, const Audit& audit, const std::vector<const Trial*>& order) {
  page.heading(3, "How much each setting matters");
  page.say(
      "The best combination that has each candidate. Where the scores are close, the tables do not "
      "tell the candidates apart.");
  Table table = with_figures({"Setting", "Candidate"});
  for (const PaperSetting& setting : audit.paper.method.settings) {
    for (const LocatedText& candidate : setting.candidates) {
      const auto best = std::ranges::find(order, candidate.text, [&](const Trial* trial) {
        return value_in(*trial, setting.name());
      });
      if (best == order.end()) continue;
      Cell value = candidate.text;
      value.strong = best == order.begin();
      add_figures(table, {setting.name(), value}, **best);
    }
  }
  page.table(table);
  page.export_table(audit.stem() + "-dependence", table);
}

// For each problem, the share of its cells that agree under the choice made without it.
std::vector<std::pair<std::string, double>> add_held_out(Page& page, const Audit& audit,
                                                         const Trial& chosen) {
  std::vector<std::pair<std::string, double>> shares;
  Table table{{"Problem left out", "Choice on the others", "Its cells agreeing", "Its score",
               "Its score under the overall choice"}};
  for (std::size_t problem = 0; problem < audit.paper.problems.size(); ++problem) {
    const CellFilter is_own = [&](const JudgedCell& cell) {
      return cell.is_error() && cell.published->problem == problem;
    };
    const Tally overall(chosen.cells, is_own);
    if (overall.judged() == 0 || overall.judged() == chosen.errors().judged()) continue;
    const Trial& blind = *ranked(audit, std::not_fn(is_own)).front();
    const Tally tally(blind.cells, is_own);
    shares.emplace_back(audit.paper.problems[problem].label, tally.share_agreeing());
    table.rows.push_back({shares.back().first, describe(blind), tally.agreeing(),
                          fixed(tally.score(), 3), fixed(overall.score(), 3)});
  }
  page.heading(3, "Predicting a problem that was left out");
  if (shares.empty()) {
    page.say("That needs errors published for two problems or more.");
  } else {
    page.table(table);
    page.export_table(audit.stem() + "-held-out", table);
  }
  return shares;
}

void add_search(Page& page, const Audit& audit, ReportOutcome& outcome) {
  const std::vector<const Trial*> order = ranked(audit, [](const JudgedCell&) { return true; });
  const Trial& chosen = *order.front();
  const std::string finding =
      fmt::format("The best of {} is {}. Its score is {:.2f}, and {} error cells agree.",
                  counted(order.size(), "combination"), describe(chosen), chosen.errors().score(),
                  chosen.errors().agreeing());
  page.heading(2, fmt::format("Paper {}: {}", audit.number, audit.paper.name));
  page.say("**{}**", markdown_text(finding));
  add_ranking(page, audit, order);
  add_dependence(page, audit, order);
  const InferenceRecord record{
      static_cast<std::int64_t>(audit.results.study.seed),
      static_cast<int>(chosen.experiments.front().runs().size()), static_cast<int>(order.size()),
      search_basis(audit.paper, audit.results.study), add_held_out(page, audit, chosen)};
  const std::string block = inferred_block(chosen.method.choice, record);
  page.heading(3, "For the paper's file");
  page.say("    {}", boost::replace_all_copy(block.substr(0, block.size() - 1), "\n", "\n    "));
  outcome.summary +=
      fmt::format("{}: {}\n\n{}\n", printable(audit.paper.name), printable(finding), block);
  outcome.inferred.push_back(block);
}

}  // namespace

void add_inference(Page& page, const Results& results, ReportOutcome& outcome) {
  page.say(
      "Every combination of the candidates was run. From each one's runs we simulate 1,000 studies "
      "of the paper's size, and so forecast each "
      "published error cell. The **score** is the continuous ranked probability score of those "
      "forecasts on a log scale, averaged over the cells: "
      "roughly, by how many decades they miss. The lowest wins. A combination cannot improve its "
      "score by being erratic, as it could its share of agreeing cells.");
  page.say(
      "The winner's figures here are flattered by its having been picked. `emden reproduce` "
      "measures it on other seeds.");
  if (!results.missing.empty()) {
    page.say("**Nothing is chosen until all runs are stored.**");
    outcome.summary = "The search is unfinished, so nothing is chosen.\n";
    outcome.passed = false;
    return;
  }
  int number = 0;
  for (const StoredPaper& stored : results.study.papers)
    add_search(page, Audit(results, stored, ++number), outcome);
}

}  // namespace emden
