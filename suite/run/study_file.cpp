#include "suite/run/study_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solvers/chain/chain.hpp"
#include "suite/core/embedded.hpp"
#include "suite/core/files.hpp"
#include "suite/core/yaml.hpp"
#include "suite/record/directory.hpp"
#include "suite/run/plan.hpp"
#include "suite/run/settings.hpp"

namespace emden {
namespace {

namespace fs = std::filesystem;

Typed typed(const Yaml& yaml, std::string text) {
  return {std::move(text), [&yaml] { return yaml.position(); }};
}

std::span<const Yaml> listed(const Yaml& list) {
  if (list.items().empty()) list.fail(fmt::format("'{}' is empty", list.key()));
  if (list.items().size() > most_listed) {
    list.fail(fmt::format("'{}' has more than the limit of {} entries", list.key(), most_listed));
  }
  return list.items();
}

// {problem: pantograph-1, parameters: {eps: 1/8}} as a label.
std::string problem_label(const Yaml& map) {
  map.allow_keys({"problem", "parameters"});
  Label label{map.require("problem").text(), {}};
  if (const Yaml* parameters = map.find("parameters")) {
    for (const Yaml& one : parameters->entries())
      label.settings.emplace_back(one.key(), one.text());
  }
  return label.text();
}

// {chain: de+lm, de: {population: 30}, neurons: 20} as a label.
std::string solver_label(const Yaml& map, const StageTable& stages) {
  const Yaml* chain = map.find("chain");
  Label label;
  if (chain != nullptr && is_whole_solver(chain->text())) {
    label.name = chain->text();
    std::vector<std::string> keys{"chain"};
    std::ranges::copy_if(setting_names(), std::back_inserter(keys),
                         [&](const std::string& key) { return setting_applies(key, label.name); });
    map.allow_keys(keys);
  } else {
    label = Label::parse(read_chain(map, stages, setting_names()).label());
  }
  for (const std::string& name : setting_names()) {
    const Yaml* value = map.find(name);
    if (value == nullptr) continue;
    static_cast<void>(canonical_setting(name, value->text(), value->position()));
    label.settings.emplace_back(name, value->text());
  }
  return label.text();
}

// People write "solvers: de, pso" as often as "solvers: [de, pso]".
std::vector<Typed> read_list(const Yaml& list, const fs::path& directory,
                             const std::function<std::string(const Yaml&)>& label_of_map) {
  std::vector<Typed> entries;
  for (const Yaml& item : listed(list)) {
    std::error_code error;
    if (item.is_map()) {
      entries.push_back(typed(item, label_of_map(item)));
    } else if (list.is_list() || exists(directory / item.text(), error)) {
      entries.push_back(typed(item, item.text()));
    } else {
      for (const std::string& part : split_list(item.text())) entries.push_back(typed(item, part));
    }
  }
  if (entries.empty() || entries.size() > most_listed) {
    list.fail(fmt::format("'{}' must have from 1 to {} entries", list.key(), most_listed));
  }
  return entries;
}

void add_sweep(const Yaml& entry, const std::string& prefix, StudyPlan& plan) {
  Sweep& sweep = plan.sweeps.emplace_back(
      Sweep{Typed(prefix + entry.key(), [&entry] { return entry.key_position(); }), {}});
  const Yaml* before = nullptr;
  for (const Yaml& value : listed(entry)) {
    // [0,5] is two values to YAML, but one half to much of the world.
    const auto digits = [](const Yaml* one) {
      return one != nullptr && one->text().find_first_not_of("-0123456789") == std::string::npos;
    };
    if (digits(before) && digits(&value) && (before->text() == "0" || before->text() == "-0") &&
        value.position().line == before->position().line &&
        value.position().column == before->position().column + std::ssize(before->text()) + 1) {
      before->fail(fmt::format("'{},{}' may be two values or one with a decimal comma",
                               before->text(), value.text()),
                   "Write a decimal point, or a space after the comma.");
    }
    sweep.values.push_back(typed(value, value.text()));
    before = &value;
  }
}

void read_sweeps(const Yaml& map, bool bare_parameters, StudyPlan& plan) {
  for (const Yaml& entry : map.entries()) {
    if (entry.key() == "parameters") {
      for (const Yaml& parameter : entry.entries()) add_sweep(parameter, "parameters.", plan);
    } else if (bare_parameters || std::ranges::count(setting_names(), entry.key()) > 0) {
      add_sweep(entry, "", plan);
    }
  }
}

Study stored_study(const fs::path& directory) {
  StoredStudy stored = ResultsDirectory{directory}.study();
  if (!stored.edited) return std::move(stored.study);
  throw InputError(Position{ResultsDirectory{directory}.study_file().string(), 1, 0, {}},
                   "the stored study does not match its checksum, so it was edited",
                   "To change a study, edit its YAML file and run that.");
}

}  // namespace

std::vector<std::string> study_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files("studies/")) {
    names.push_back(fs::path(file.path).stem());
  }
  std::ranges::sort(names);
  return names;
}

Study parse_study(std::string_view text, const std::string& file_name, const fs::path& directory,
                  const StageTable& stages) {
  const Yaml yaml = Yaml::parse(text, file_name);
  if (yaml.find("domain") != nullptr && yaml.find("solvers") == nullptr) {
    yaml.fail("this is a problem file, not a study",
              "Give it to 'emden solve', or to 'emden compare --problems'.");
  }
  std::vector<std::string> keys{"name", "title",  "problems", "solvers",   "runs",
                                "seed", "budget", "sweep",    "parameters"};
  keys.insert(keys.end(), setting_names().begin(), setting_names().end());
  yaml.allow_keys(keys);

  StudyPlan plan;
  plan.directory = directory;
  const Yaml* name = yaml.find("name");
  plan.name = name != nullptr ? name->text() : fs::path(file_name).stem().string();
  if (const Yaml* title = yaml.find("title")) plan.title = title->text();
  if (const Yaml* runs = yaml.find("runs"))
    plan.runs = static_cast<int>(runs->integer(1, most_runs));
  if (const Yaml* seed = yaml.find("seed")) plan.seed = seed->integer(0, most_seed);
  if (const Yaml* budget = yaml.find("budget")) {
    plan.budget.reset();
    if (budget->text() != "none") plan.budget = budget->integer(1, most_budget);
  }
  plan.problems = read_list(yaml.require("problems"), directory, problem_label);
  plan.solvers = read_list(yaml.require("solvers"), directory,
                           [&](const Yaml& map) { return solver_label(map, stages); });
  read_sweeps(yaml, false, plan);
  if (const Yaml* sweep = yaml.find("sweep")) read_sweeps(*sweep, true, plan);
  return make_study(plan, stages);
}

Study load_study(const std::string& name_or_path, const StageTable& stages) {
  for (const EmbeddedFile& file : embedded_files("studies/")) {
    if (fs::path(file.path).stem() == name_or_path) {
      return parse_study(file.text, std::string(file.path), {}, stages);
    }
  }
  const fs::path path = name_or_path;
  std::error_code error;
  if (is_directory(path, error)) return stored_study(path);
  if (!exists(path, error) && !path.has_extension() && !path.has_parent_path()) {
    throw InputError(fmt::format("'{}' is neither a built-in study nor a file", name_or_path),
                     suggest(name_or_path, study_names()));
  }
  return parse_study(read_file(path, most_yaml_bytes), name_or_path, path.parent_path(), stages);
}

}  // namespace emden
