#include "solvers/chain/chain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solvers/chain/chain_syntax.hpp"

namespace emden {
namespace {

bool is_papers_method(const Chain& chain) {
  if (chain.links.size() != 2) return false;
  const std::string name = chain.links[0].stage.name + "+" + chain.links[1].stage.name;
  return name == "ga+asa" || name == "pso+sqp";
}

Option& find_option(std::vector<Option>& options, const Setting& setting,
                    const std::string& stage) {
  const auto found = std::ranges::find(options, setting.name, &Option::name);
  if (found != options.end()) return *found;
  std::vector<std::string> names;
  names.reserve(options.size());
  for (const Option& option : options) names.push_back(option.name);
  throw InputError(setting.name_position,
                   fmt::format("'{}' has no option '{}'", stage, setting.name),
                   setting.name == "restarts"
                       ? "Restarts belong to the whole chain: write it as de+lm[restarts=3]."
                       : suggest(setting.name, names));
}

void check_once(const std::vector<Setting>& settings, const Setting& setting) {
  if (std::ranges::count(settings, setting.name, &Setting::name) > 1) {
    throw InputError(setting.name_position, fmt::format("'{}' is given twice", setting.name),
                     "Keep one.");
  }
}

int read_restarts(const Setting& setting) {
  if (setting.name != "restarts") {
    throw InputError(setting.name_position, fmt::format("a chain has no option '{}'", setting.name),
                     "Square brackets hold 'restarts'. A stage's options go in round ones.");
  }
  if (setting.value == "fill") return restarts_fill;
  Option restarts = Option::integer("restarts", 0, 0, most_restarts, {});
  restarts.set(setting.value, setting.value_position);
  return static_cast<int>(restarts.value);
}

Chain build(const ChainSyntax& syntax, const StageTable& table, const Position& where) {
  Chain chain;
  for (const LinkSyntax& link : syntax.links) {
    chain.links.push_back({table.find(link.name, where), {}});
  }
  if (is_papers_method(chain)) {
    // Paper 1 states the sizes, and paper 2, which states none, borrows them. The box is assumed.
    for (Option& option : chain.links[0].stage.options) {
      if (option.name == "population") option.value = 240;
      if (option.name == "generations") option.value = 75;
      if (option.name == "box") option.set("range", {});
    }
  }
  for (std::size_t i = 0; i < chain.links.size(); ++i) {
    Link& link = chain.links[i];
    link.options.all = link.stage.options;
    for (const Setting& setting : syntax.links[i].settings) {
      check_once(syntax.links[i].settings, setting);
      find_option(link.options.all, setting, link.stage.name)
          .set(setting.value, setting.value_position);
    }
  }
  for (const Setting& setting : syntax.settings) {
    check_once(syntax.settings, setting);
    chain.restarts = read_restarts(setting);
  }
  return chain;
}

Setting setting_from(const Yaml& entry) {
  return {entry.key(), entry.text(), entry.key_position(), entry.position()};
}

std::string spell(const Chain& chain, bool with_defaults) {
  std::vector<std::string> links;
  for (const Link& link : chain.links) {
    std::vector<std::string> settings;
    for (std::size_t i = 0; i < link.options.all.size(); ++i) {
      const Option& option = link.options.all[i];
      if (with_defaults || option.value != link.stage.options[i].value) {
        settings.push_back(option.name + "=" + option.text());
      }
    }
    links.push_back(settings.empty()
                        ? link.stage.name
                        : fmt::format("{}({})", link.stage.name, fmt::join(settings, " ")));
  }
  std::string text = fmt::format("{}", fmt::join(links, "+"));
  if (chain.restarts == restarts_fill) text += "[restarts=fill]";
  if (chain.restarts > 0) text += fmt::format("[restarts={}]", chain.restarts);
  return text;
}

}  // namespace

std::string Chain::label() const { return spell(*this, false); }

std::string Chain::resolved() const { return spell(*this, true); }

std::int64_t Chain::default_budget() const {
  return is_papers_method(*this) && restarts == 0 ? 1'000'000 : Limits{}.budget;
}

Chain parse_chain(std::string_view text, const StageTable& table, const Position& where) {
  return build(parse_chain_syntax(text, where), table, where);
}

Chain read_chain(const Yaml& yaml, const StageTable& table,
                 const std::vector<std::string>& other_keys) {
  if (!yaml.is_map()) return parse_chain(yaml.text(), table, yaml.position());
  const Yaml* label = yaml.find("chain");
  if (label == nullptr) {
    yaml.fail("a solver with options needs the key 'chain'",
              "Write it as {chain: de+lm, de: {population: 30}}.");
  }
  ChainSyntax syntax = parse_chain_syntax(label->text(), label->position());
  std::vector<std::string> keys{"chain", "restarts"};
  keys.insert(keys.end(), other_keys.begin(), other_keys.end());
  for (LinkSyntax& link : syntax.links) {
    keys.push_back(table.find(link.name, label->position()).name);
    if (const Yaml* settings = yaml.find(link.name)) {
      for (const Yaml& entry : settings->entries()) link.settings.push_back(setting_from(entry));
    }
  }
  yaml.allow_keys(keys);
  if (const Yaml* restarts = yaml.find("restarts")) {
    syntax.settings.push_back(setting_from(*restarts));
  }
  return build(syntax, table, label->position());
}

}  // namespace emden
