#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "suite/study/variants.hpp"

namespace emden {
namespace {

// A solver as it was named, with the sweeps that bear on it.
struct SolverFamily {
  SolverChoice named;
  std::vector<Sweep> sweeps;

  [[nodiscard]] bool takes(const Sweep& sweep) const {
    return is_setting(sweep.name.text) && named.solver()->takes(sweep.name.text);
  }
};

void check_sweep(const Sweep& sweep, const std::vector<SolverFamily>& families) {
  for (const LocatedText& value : sweep.values) SolverSettings().set({sweep.name, value});
  if (std::ranges::any_of(families,
                          [&](const SolverFamily& family) { return family.takes(sweep); }))
    return;
  throw InputError(sweep.name.where(),
                   fmt::format("'{}' applies to none of the study's solvers", sweep.name.text),
                   "'tolerance' is for auto and chebyshev, 'neurons' for auto and chains, and "
                   "the other settings for chains alone.");
}

StudySolver describe(const SolverChoice& choice, const StudyPlan& plan) {
  const Solver::Identity& identity = choice.solver()->identity();
  return {.label = choice.label(),
          .name = identity.name,
          .definition = identity.definition,
          .own_stages = identity.own_stages,
          .revision = identity.revision,
          .settings = choice.settings().changed(),
          .budget = plan.budget ? plan.budget : choice.solver()->default_budget(),
          .external = !identity.own_stages.empty()};
}

}  // namespace

std::vector<SolverVariant> solver_variants(const StudyPlan& plan, const StageTable& stages) {
  // The size is checked first, so that too large a study is refused at once.
  std::vector<SolverFamily> families;
  std::size_t count = 0;
  for (const Label& label : plan.solvers) {
    SolverFamily& family = families.emplace_back(SolverFamily{SolverChoice(label, stages), {}});
    std::ranges::copy_if(plan.sweeps, std::back_inserter(family.sweeps), [&](const Sweep& sweep) {
      return family.takes(sweep) && !family.named.is_set(sweep.name.text);
    });
    count += combination_count(family.sweeps);
    check_size(count, plan.runs, label.name);
  }
  for (const Sweep& sweep : plan.sweeps) {
    if (is_setting(sweep.name.text)) check_sweep(sweep, families);
  }

  std::vector<SolverVariant> variants;
  std::set<std::string> labels;
  for (const SolverFamily& family : families) {
    for (const Choice& combination : combinations(family.sweeps)) {
      SolverChoice choice = family.named;
      for (const auto& [name, value] : combination) choice.set({name, value});
      StudySolver entry = describe(choice, plan);
      if (labels.insert(entry.label).second)
        variants.push_back({std::move(entry), std::move(choice)});
    }
  }
  return variants;
}

}  // namespace emden
