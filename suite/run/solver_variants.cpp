#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "solvers/chain/chain.hpp"
#include "suite/run/runner.hpp"
#include "suite/run/settings.hpp"
#include "suite/run/variants.hpp"

namespace emden {
namespace {

// Finding a place in a file takes a pass over it, so that is done only for a message.
template <class Read>
auto read_at(const Typed& typed, const Read& read) {
  try {
    return read(Position{});
  } catch (const InputError&) {
    return read(typed.where());
  }
}

// Returns the solver without its settings, which it leaves in `fixed`.
StudySolver plain_solver(const Typed& typed, const StudyPlan& plan, const StageTable& stages,
                         Choice& fixed) {
  const Label label = Label::parse(typed.text);
  Label chain_label{label.name, {}};
  for (const auto& [name, value] : label.settings) {
    if (name == "restarts" && !is_whole_solver(label.name)) {
      chain_label.settings.emplace_back(name, value);
    } else if (!is_setting(name) || !setting_applies(name, label.name)) {
      std::vector<std::string> names = setting_names();
      names.emplace_back("restarts");
      std::erase_if(names, [&](const auto& one) { return !setting_applies(one, label.name); });
      throw InputError(typed.where(), fmt::format("'{}' has no setting '{}'", label.name, name),
                       suggest(name, names));
    } else if (!fixed.emplace(name, Typed(value, typed.where)).second) {
      throw InputError(typed.where(), fmt::format("'{}' is given twice", name));
    }
  }
  StudySolver solver;
  solver.name = solver.definition = label.name;
  solver.budget = plan.budget;
  if (is_whole_solver(label.name)) return solver;

  const Chain chain = read_at(
      typed, [&](const Position& where) { return parse_chain(chain_label.text(), stages, where); });
  solver.name = chain.label();
  solver.definition = chain.resolved();
  solver.own_stages = describe_own_stages(chain);
  solver.external = !solver.own_stages.empty();
  if (!plan.budget && chain.default_budget() == Limits{}.budget) solver.budget = Limits{}.budget;
  return solver;
}

// A solver as it was named, with the sweeps that bear on it.
struct SolverFamily {
  StudySolver plain;
  Choice fixed;
  std::vector<Sweep> sweeps;
};

StudySolver with_settings(StudySolver solver, const Choice& choice) {
  Label label = Label::parse(solver.name);
  for (const std::string& name : setting_names()) {
    const auto found = choice.find(name);
    if (found == choice.end() || found->second.text.empty()) continue;
    solver.settings[name] = found->second.text;
    label.settings.emplace_back(name, found->second.text);
  }
  solver.label = label.text();
  return solver;
}

void canonicalise(const std::string& name, Typed& value) {
  value.text = read_at(
      value, [&](const Position& where) { return canonical_setting(name, value.text, where); });
}

}  // namespace

std::vector<StudySolver> solver_variants(const StudyPlan& plan, const StageTable& stages) {
  std::vector<Sweep> sweeps = plan.sweeps;
  std::erase_if(sweeps, [](const Sweep& sweep) { return !is_setting(sweep.name.text); });
  for (Sweep& sweep : sweeps) {
    for (Typed& value : sweep.values) canonicalise(sweep.name.text, value);
  }

  // The size is checked first, so that too large a study is refused at once.
  std::vector<SolverFamily> families;
  std::set<std::string> used;
  std::size_t count = 0;
  for (const Typed& typed : plan.solvers) {
    SolverFamily& family = families.emplace_back();
    family.plain = plain_solver(typed, plan, stages, family.fixed);
    for (auto& [name, value] : family.fixed) canonicalise(name, value);
    for (const Sweep& sweep : sweeps) {
      if (!setting_applies(sweep.name.text, family.plain.name)) continue;
      family.sweeps.push_back(sweep);
      used.insert(sweep.name.text);
    }
    count += combination_count(family.fixed, family.sweeps);
    check_size(count, plan.runs, typed);
  }
  for (const Sweep& sweep : sweeps) {
    if (used.contains(sweep.name.text)) continue;
    throw InputError(sweep.name.where(),
                     fmt::format("'{}' applies to none of the study's solvers", sweep.name.text),
                     "'tolerance' is for auto and chebyshev, 'neurons' for auto and chains, and "
                     "the other settings for chains alone.");
  }

  std::vector<StudySolver> solvers;
  std::set<std::string> labels;
  for (const SolverFamily& family : families) {
    for (const Choice& choice : combinations(family.fixed, family.sweeps)) {
      StudySolver solver = with_settings(family.plain, choice);
      if (labels.insert(solver.label).second) solvers.push_back(std::move(solver));
    }
  }
  return solvers;
}

}  // namespace emden
