#include "suite/papers/method.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solvers/optimizers/chain/chain_syntax.hpp"
#include "solvers/solver_table.hpp"
#include "suite/study/plan.hpp"
#include "suite/study/study_file.hpp"

namespace emden {
namespace {

bool is_budget(const PaperSetting& setting) { return setting.name() == "budget"; }

// A bare value, or {stated: 10}, {assumed: 10}, {candidates: [5, 10]} or {stated: [1200, 1505]}.
PaperSetting read_setting(const std::string& step, const Yaml& entry) {
  PaperSetting setting{step, entry.located_key()};
  if (entry.is_list())
    entry.fail(
        "a list of values needs to say what they are",
        entry.key() == "range" || entry.key() == "bound"
            ? "For weights in [-5, 5], write 5. For several candidates, write {candidates: [...]}."
            : "Write {candidates: [...]}.");
  if (!entry.is_map()) {
    setting.value = entry.located();
    return setting;
  }
  entry.allow_keys({"stated", "assumed", "candidates", "stand_ins", "note"});
  const Yaml* stated = entry.find("stated");
  const Yaml* assumed = entry.find("assumed");
  const Yaml* candidates = entry.find("candidates");
  if (std::ranges::count(std::array{stated, assumed, candidates}, nullptr) != 2) {
    entry.fail(
        fmt::format("'{}' needs exactly one of 'stated', 'assumed' and 'candidates'", entry.key()),
        "A stated setting is never changed. If the paper contradicts itself, list both values "
        "under 'stated'.");
  }
  std::vector<LocatedText> values = assumed != nullptr
                                        ? std::vector{assumed->located()}
                                        : read_values(stated != nullptr ? *stated : *candidates);
  setting.value = values.front();
  setting.is_contradictory = stated != nullptr && values.size() > 1;
  if (stated == nullptr || setting.is_contradictory) setting.status = PaperSetting::Status::assumed;
  if (candidates != nullptr || setting.is_contradictory) setting.candidates = values;
  if (const Yaml* note = entry.given("note")) setting.note = note->text();
  if (const Yaml* stand_ins = entry.given("stand_ins")) {
    for (const Yaml& one : stand_ins->items()) {
      if (std::ranges::count(values, one.text(), &LocatedText::text) == 0)
        one.fail(fmt::format("'{}' is not a value of this setting", one.text()),
                 "List a stand-in under 'candidates' too.");
      setting.stand_ins.push_back(one.text());
    }
  }
  return setting;
}

// At least one of the step's candidate stages must have the option, and all that do must take it.
void check_option(const PaperSetting& setting, const LocatedText& value,
                  const PaperSetting& stage_setting, const StageTable& stages) {
  std::vector<std::string> names;
  for (const LocatedText& stage : stage_setting.values()) {
    for (Option option : stages.find(stage).options) {
      names.push_back(option.name);
      if (option.name == setting.key.text) option.set(value);
    }
  }
  if (std::ranges::count(names, setting.key.text) == 0) {
    throw InputError(
        setting.key.where(),
        fmt::format("'{}' has no option '{}'", stage_setting.value.text, setting.key.text),
        suggest(setting.key.text, names));
  }
}

}  // namespace

bool PaperSetting::is_stand_in() const { return std::ranges::count(stand_ins, value.text) > 0; }

PaperMethod::PaperMethod(const Yaml& file) {
  const Yaml& method = file.require("method");
  if (method.is_list())
    method.fail("the method's steps need names",
                "Write each on a line of its own, without a dash, as in 'swarm: {stage: pso}'.");
  if (method.is_map()) {
    for (const Yaml& step : method.entries()) {
      if (step.key().find_first_not_of(
              "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") !=
          std::string::npos)
        throw InputError(step.key_position(), "a step's name has only letters, digits and '-'");
      steps.push_back(step.key());
      static_cast<void>(step.require("stage"));
      for (const Yaml& entry : step.entries()) settings.push_back(read_setting(step.key(), entry));
    }
  } else {
    const Label label(method.located());
    for (const Label& link : parse_links(label.name)) {
      const bool repeats = std::ranges::count(steps, link.name.text) > 0;
      const std::string& step = steps.emplace_back(
          repeats ? fmt::format("{}-{}", link.name.text, steps.size() + 1) : link.name.text);
      settings.push_back(
          {step, {"stage", link.name.where}, PaperSetting::Status::stated, link.name});
      for (const auto& [name, value] : link.settings)
        settings.push_back({step, name, PaperSetting::Status::stated, value});
    }
    for (const auto& [name, value] : label.settings)
      settings.push_back({"", name, PaperSetting::Status::stated, value});
  }
  if (steps.empty()) method.fail("the method has no stage");
  if (const Yaml* others = file.given("settings")) {
    others->allow_keys({"activation", "neurons", "points", "range", "bound", "restarts", "budget"});
    for (const Yaml& entry : others->entries()) settings.push_back(read_setting("", entry));
  }
  std::vector<Setting> names;
  for (const PaperSetting& setting : settings) {
    names.push_back({{setting.name(), setting.key.where}, ""});
    if (is_budget(setting) && !setting.candidates.empty())
      throw InputError(setting.key.where(), "the budget cannot be inferred",
                       "Give candidates for a stage's own limits instead.");
  }
  require_distinct(names);
}

void PaperMethod::adopt(const Yaml& inferred_settings) {
  constexpr const char* remedy =
      "Run 'emden reproduce --infer' again, or delete the block 'inferred'.";
  for (const Yaml& entry : inferred_settings.entries()) {
    const auto setting = std::ranges::find(settings, entry.key(), &PaperSetting::name);
    if (setting == settings.end() || setting->candidates.empty())
      throw InputError(entry.key_position(),
                       fmt::format("'{}' has no candidates, so it cannot be inferred", entry.key()),
                       remedy);
    const auto value = std::ranges::find(setting->candidates, entry.text(), &LocatedText::text);
    if (value == setting->candidates.end())
      entry.fail(fmt::format("'{}' is not among the candidates", entry.text()), remedy);
    setting->value = *value;
    setting->status = PaperSetting::Status::inferred;
  }
}

void PaperMethod::check(const StageTable& stages) const {
  for (const PaperSetting& setting : settings) {
    for (const LocatedText& value : setting.values()) {
      if (is_budget(setting)) {
        static_cast<void>(read_budget(value, "'budget'"));
      } else if (setting.step.empty()) {
        static_cast<void>(SolverChoice(Label("random", {{setting.key, value}}), stages));
      } else if (setting.key.text == "stage") {
        static_cast<void>(stages.find(value));
      } else {
        check_option(setting, value,
                     *std::ranges::find(settings, setting.step + ".stage", &PaperSetting::name),
                     stages);
      }
    }
  }
}

MethodChoice PaperMethod::adopted() const {
  MethodChoice choice;
  for (const PaperSetting& setting : settings)
    if (!setting.candidates.empty()) choice[setting.name()] = setting.value.text;
  return choice;
}

std::vector<MethodChoice> PaperMethod::neighbours() const {
  std::vector<MethodChoice> choices;
  for (const PaperSetting& setting : settings) {
    for (const LocatedText& candidate : setting.candidates)
      if (candidate.text != setting.value.text)
        choices.emplace_back(adopted())[setting.name()] = candidate.text;
  }
  return choices;
}

std::vector<MethodChoice> PaperMethod::combinations() const {
  std::vector<MethodChoice> choices(1);
  for (const PaperSetting& setting : settings) {
    if (setting.candidates.empty()) continue;
    if (choices.size() * setting.candidates.size() > max_combinations)
      throw InputError(setting.key.where(),
                       fmt::format("the candidates have more than the limit of {} combinations",
                                   max_combinations));
    std::vector<MethodChoice> wider;
    for (const MethodChoice& choice : choices)
      for (const LocatedText& candidate : setting.candidates)
        wider.emplace_back(choice)[setting.name()] = candidate.text;
    choices = std::move(wider);
  }
  return choices;
}

Label PaperMethod::label(MethodChoice& choice, const StageTable& stages) const {
  const auto value_of = [&](const PaperSetting& setting) {
    return setting.candidates.empty() ? setting.value.text : choice.at(setting.name());
  };
  std::vector<std::string> links;
  for (const std::string& step : steps) {
    const Stage& stage =
        stages.find(value_of(*std::ranges::find(settings, step + ".stage", &PaperSetting::name)));
    std::vector<std::string> options;
    for (const PaperSetting& setting : settings) {
      if (setting.step != step || setting.key.text == "stage") continue;
      if (Options{stage.options}.has(setting.key.text)) {
        options.push_back(setting.key.text + "=" + value_of(setting));
      } else {
        choice.erase(setting.name());
      }
    }
    links.push_back(fmt::format("{}({})", stage.name, fmt::join(options, " ")));
  }
  Label label({fmt::to_string(fmt::join(links, "+")), settings.front().key.where}, {});
  for (const PaperSetting& setting : settings)
    if (setting.step.empty() && !is_budget(setting))
      label.settings.push_back({setting.key, {value_of(setting), setting.value.where}});
  return label;
}

std::optional<std::int64_t> PaperMethod::budget() const {
  const auto setting = std::ranges::find_if(settings, is_budget);
  return setting == settings.end() ? std::nullopt : read_budget(setting->value, "'budget'");
}

}  // namespace emden
