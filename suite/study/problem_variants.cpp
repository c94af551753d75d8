#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "core/yaml.hpp"
#include "problems/files/problem_file.hpp"
#include "problems/files/registry.hpp"
#include "suite/study/fingerprint.hpp"
#include "suite/study/variants.hpp"

namespace emden {
namespace {

namespace fs = std::filesystem;

bool matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0;
}

bool is_file(const fs::path& path) {
  std::error_code error;
  return exists(path, error) && !is_directory(path, error);
}

// A glob such as *.yaml also finds the study itself, and studies and papers beside it.
std::vector<std::string> matching_files(const fs::path& pattern, const fs::path& directory) {
  std::vector<std::string> files;
  std::error_code error;
  const fs::path folder = fs::path(".") / directory / pattern.parent_path();
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const fs::path name = entry.path().filename();
    if ((name.extension() != ".yaml" && name.extension() != ".yml") || !entry.is_regular_file() ||
        !matches(pattern.filename(), name)) {
      continue;
    }
    const Yaml yaml = Yaml::load(entry.path());
    if (yaml.find("problems") == nullptr) files.push_back(pattern.parent_path() / name);
  }
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> expand(const LocatedText& typed, const fs::path& directory) {
  const std::string& name = typed.text;
  static const std::vector<std::string> built_in = problem_names();
  if (std::ranges::count(built_in, name) > 0 || is_file(directory / name)) return {name};
  std::vector<std::string> known = built_in;
  for (const Suite& suite : suites()) {
    if (suite.name == name) return suite.problems;
    known.push_back(suite.name);
  }
  const bool glob = name.find_first_of("*?[") != std::string::npos;
  const bool path =
      name.find('/') != std::string::npos || name.ends_with(".yaml") || name.ends_with(".yml");
  std::vector<std::string> names;
  if (glob && path) names = matching_files(name, directory);
  if (glob && !path) {
    std::ranges::copy_if(built_in, std::back_inserter(names), [&](const std::string& one) {
      return matches(name, one) && load_problem(one).is_trainable();
    });
  }
  if (!names.empty()) return names;
  if (path) {
    throw InputError(typed.where(),
                     fmt::format("there is no problem file '{}'", (directory / name).string()));
  }
  throw InputError(
      typed.where(),
      fmt::format(fmt::runtime(glob ? "no problem matches '{}'" : "unknown problem '{}'"), name),
      suggest(name, known));
}

bool has_parameter(const Problem& problem, const std::string& name) {
  return std::ranges::count(problem.parameters, name, &std::pair<std::string, double>::first) > 0;
}

std::string parameter_name(const std::string& swept) {
  constexpr std::string_view prefix = "parameters.";
  return swept.starts_with(prefix) ? swept.substr(prefix.size()) : swept;
}

// A problem as it was named, with the sweeps that bear on it. A parameter that its label sets is a
// sweep of one value.
struct Family {
  ProblemFile file;
  Problem problem;
  LocatedText typed;
  std::string fingerprint;
  std::vector<Sweep> sweeps;
  bool is_as_in_papers = false;

  [[nodiscard]] NetworkSetup network_of(const Problem& variant) const {
    return is_as_in_papers ? variant.network.as_in_papers() : variant.network;
  }
};

Family make_family(const std::string& name, const Label& label, const StudyPlan& plan) {
  const ProblemFile file = load_problem_file(name, plan.directory);
  Family family{file, file.problem(), label.name, {}, {}};
  family.is_as_in_papers = plan.is_as_in_papers;
  family.fingerprint = fingerprint_of(family.problem.text, family.network_of(family.problem));
  std::set<std::string> swept;
  for (const auto& [parameter, value] : label.settings) {
    if (!has_parameter(family.problem, parameter.text)) {
      std::vector<std::string> names;
      for (const auto& known : family.problem.parameters) names.push_back(known.first);
      throw InputError(
          parameter.where(),
          fmt::format("'{}' has no parameter '{}'", family.problem.name, parameter.text),
          suggest(parameter.text, names));
    }
    swept.insert(parameter.text);
    family.sweeps.push_back({parameter, {value}});
  }
  for (const Sweep& sweep : plan.sweeps) {
    const std::string parameter = parameter_name(sweep.name.text);
    if (!is_setting(sweep.name.text) && has_parameter(family.problem, parameter) &&
        swept.insert(parameter).second)
      family.sweeps.push_back({LocatedText(parameter, sweep.name.where), sweep.values});
  }
  return family;
}

void check_sweeps_apply(const StudyPlan& plan, const std::vector<Family>& families) {
  std::set<std::string> parameters;
  for (const Family& family : families) {
    for (const auto& parameter : family.problem.parameters) parameters.insert(parameter.first);
  }
  std::vector<std::string> valid = setting_names();
  valid.insert(valid.end(), parameters.begin(), parameters.end());
  for (const Sweep& sweep : plan.sweeps) {
    const std::string name = parameter_name(sweep.name.text);
    if (is_setting(sweep.name.text) || parameters.contains(name)) continue;
    throw InputError(sweep.name.where(),
                     fmt::format("none of the study's problems has a parameter '{}'", name),
                     suggest(name, valid));
  }
}

ProblemVariant make_variant(const Family& family, const Choice& choice) {
  ProblemVariant variant{{}, family.problem};
  StudyProblem& entry = variant.entry;
  Label label{family.problem.name, {}};
  for (const auto& [name, value] : choice) {
    entry.parameters[name] = value.text;
    label.settings.push_back({name, without_spaces(value.text)});
  }
  entry.label = label.text();
  try {
    if (!choice.empty()) variant.problem = family.file.problem(entry.parameters);
  } catch (const InputError& error) {
    throw InputError(choice.size() == 1 ? choice.begin()->second.where() : family.typed.where(),
                     fmt::format("'{}' is not a valid problem", entry.label), error.what());
  }
  const Problem& problem = variant.problem;
  entry.name = problem.name;
  entry.title = problem.title;
  entry.text = problem.text;
  entry.equations = problem.equations;
  entry.conditions = problem.conditions;
  entry.variable = problem.variable;
  entry.network = family.network_of(problem);
  if (problem.best_known && entry.network == problem.network)
    entry.best_known = {problem.best_known->loss, problem.best_known->error};
  entry.fingerprint = family.fingerprint;
  return variant;
}

}  // namespace

void for_each_problem(const StudyPlan& plan, std::size_t solver_count,
                      const std::function<void(ProblemVariant)>& use) {
  // The size is checked first, so that too large a study is refused at once.
  std::vector<Family> families;
  std::set<std::string> seen;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (const Label& named : plan.problems) {
    if (!seen.insert(named.typed).second) continue;
    const Label label = problem_label(named, plan.directory);
    const LocatedText& typed = label.name;
    for (const std::string& name : expand(typed, plan.directory)) {
      const Family& family = families.emplace_back(make_family(name, label, plan));
      const std::size_t added = combination_count(family.sweeps);
      count += added;
      bytes += added * family.problem.text.size();
      if (count > max_problems || bytes > max_problem_bytes) {
        throw InputError(typed.where(),
                         fmt::format("the study has more than the limit of {} problems, or of {} "
                                     "bytes of their text",
                                     max_problems, max_problem_bytes));
      }
      check_size(count * solver_count, plan.runs, typed);
    }
  }
  check_sweeps_apply(plan, families);

  std::map<std::string, std::string> fingerprints;
  for (const Family& family : families) {
    for (const Choice& choice : combinations(family.sweeps)) {
      ProblemVariant variant = make_variant(family, choice);
      const auto [first, added] =
          fingerprints.emplace(variant.entry.label, variant.entry.fingerprint);
      if (first->second != variant.entry.fingerprint) {
        throw InputError(family.typed.where(),
                         fmt::format("two different problems are named '{}'", first->first),
                         "Give one of them another 'name'.");
      }
      if (added) use(std::move(variant));
    }
  }
}

}  // namespace emden
