#include "reports/audit/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/render/numbers.hpp"

namespace emden {
namespace {

std::string status_of(const PaperSetting& setting) {
  constexpr std::array names = {"stated", "assumed", "inferred"};
  return fmt::format("{}{}{}", names.at(static_cast<std::size_t>(setting.status)),
                     setting.is_contradictory ? "; the paper states each" : "",
                     setting.is_stand_in() ? "; a stand-in" : "");
}

void add_search(Page& page, const InferenceRecord& record) {
  std::vector<std::string> shares;
  for (const auto& [problem, share] : record.held_out)
    shares.push_back(fmt::format("{} on {}", percent(share).text, markdown_text(problem)));
  page.say("By the paper's file, the search tried {} with {} on each problem, from seed {}.{}",
           counted(record.combinations, "combination"), counted(record.runs, "run"), record.seed,
           shares.empty() ? ""
                          : fmt::format(" Settings chosen without one problem made this share of "
                                        "its error cells agree: {}.",
                                        fmt::join(shares, ", ")));
}

void add_dependence(Page& page, const Audit& audit) {
  if (audit.paper.method.adopted().empty() || audit.paper.cells.empty()) return;
  page.heading(3, "How the result depends on them");
  if (audit.trials.size() == 1) {
    page.say(
        "The other candidates were not run. `emden reproduce` runs them unless it is given "
        "`--papers-only`.");
    return;
  }
  page.say(
      "Each row changes one setting. The score is that of the search: how far, in decades, our "
      "forecasts of the error cells miss them. Lower is better.");
  Table table{
      {"Change", "Error cells agreeing", "Typical ratio", "Score", "Other cells agreeing", "Test"}};
  for (const Trial& trial : audit.trials) {
    std::vector<std::string> changes;
    for (const auto& one : trial.method.choice)
      if (std::ranges::count(audit.adopted().method.choice, one) == 0)
        changes.push_back(one.first + " = " + one.second);
    const std::string change = changes.empty() ? "none" : fmt::to_string(fmt::join(changes, ", "));
    const Tally errors = trial.errors();
    table.rows.push_back({change, Cell(errors.share_agreeing(), errors.agreeing()),
                          rounded(errors.typical_ratio()), fixed(errors.score(), 2),
                          trial.others().agreeing(), is_reproduced(trial) ? "passed" : "missed"});
  }
  page.table(table);
  page.export_table(audit.stem() + "-dependence", table);
}

}  // namespace

std::string open_settings_caveat(const Audit& audit) {
  std::vector<std::string> inferred, open, stand_ins;
  for (const PaperSetting& setting : audit.paper.method.settings) {
    const std::string text = markdown_text(setting.name() + " = " + setting.value.text);
    if (setting.is_stand_in()) stand_ins.push_back(text);
    if (audit.adopted().method.choice.contains(setting.name()))
      (setting.status == PaperSetting::Status::inferred ? inferred : open).push_back(text);
  }
  std::string text;
  if (!inferred.empty()) {
    text += fmt::format(
        " These settings were inferred from the published errors, on other seeds: {}. "
        "So agreement shows that such a method can give the tables, not that the paper ran it.",
        fmt::join(inferred, ", "));
  }
  if (!open.empty()) {
    text += fmt::format(
        " These are merely the first of their candidates: {}. `emden reproduce --infer` searches "
        "them.",
        fmt::join(open, ", "));
  }
  if (!stand_ins.empty())
    text += fmt::format(" **Stand-ins**, known not to be what the paper ran: {}.",
                        fmt::join(stand_ins, ", "));
  std::vector<double> shares;
  for (const Trial& trial : std::span(audit.trials).subspan(1))
    if (trial.errors().judged() > 0) shares.push_back(trial.errors().share_agreeing());
  if (!shares.empty()) {
    text += fmt::format(
        " With one setting changed to another candidate, {} to {} of the error cells agree.",
        percent(std::ranges::min(shares)).text, percent(std::ranges::max(shares)).text);
  }
  return text;
}

void add_settings(Page& page, const Audit& audit) {
  page.heading(3, "Stated, assumed and inferred settings");
  page.say("A setting that is not listed has emden's default.");
  Table table{{"Setting", "Value", "Known as", "Candidates", "Note"}};
  for (const PaperSetting& setting : audit.paper.method.settings) {
    std::vector<std::string> candidates(setting.candidates.size());
    std::ranges::transform(setting.candidates, candidates.begin(), &LocatedText::text);
    Cell known = status_of(setting);
    known.strong = setting.status == PaperSetting::Status::inferred || setting.is_stand_in();
    table.rows.push_back({setting.name(), setting.value.text, known,
                          fmt::to_string(fmt::join(candidates, ", ")), setting.note});
  }
  table.rows.push_back({"runs", std::to_string(audit.paper.runs), "stated", "", ""});
  page.table(table);
  page.export_table(audit.stem() + "-settings", table);
  if (const auto& record = audit.paper.inference) add_search(page, *record);
  add_dependence(page, audit);
}

}  // namespace emden
