#include "solvers/chain/stage_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "solvers/global/global_stages.hpp"
#include "solvers/least_squares/stages.hpp"
#include "solvers/local/nlopt_stages.hpp"

namespace emden {
namespace {

constexpr std::array<std::string_view, 2> whole_solvers{"auto", "chebyshev"};

void check_name(std::string_view name) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
  if (name.empty() || name.find_first_not_of(allowed) != std::string_view::npos) {
    throw InputError(fmt::format("'{}' cannot be written in a chain of stages", name),
                     "Use letters, digits, '_', '-' and '.'.");
  }
}

}  // namespace

bool is_whole_solver(std::string_view name) { return std::ranges::count(whole_solvers, name) > 0; }

StageTable::StageTable() {
  add(genetic_stage());
  for (Stage& stage : pagmo_stages()) add(std::move(stage));
  add(random_stage());
  for (Stage& stage : nlopt_stages()) add(std::move(stage));
  add(lm_stage());
  add(varpro_stage());
}

void StageTable::add(Stage stage) {
  check_name(stage.name);
  for (const Option& option : stage.options) {
    check_name(option.name);
    for (const std::string& choice : option.choices) check_name(choice);
  }
  if (is_whole_solver(stage.name) || std::ranges::count(stages_, stage.name, &Stage::name) > 0) {
    throw InputError(fmt::format("the name '{}' is taken", stage.name),
                     "Give the new stage another name.");
  }
  if (std::ranges::count(stage.options, "share", &Option::name) == 0) {
    stage.options.push_back(
        Option::number("share", 1, 1e-6, 1e6, "its weight in the division of the budget"));
  }
  stages_.push_back(std::move(stage));
}

const Stage& StageTable::find(std::string_view name, const Position& where) const {
  const auto found = std::ranges::find(stages_, name, &Stage::name);
  if (found != stages_.end()) return *found;
  if (is_whole_solver(name)) {
    throw InputError(where, fmt::format("'{}' is a whole solver, not a stage", name),
                     "Use it alone, without '+' or a stage's options.");
  }
  std::vector<std::string> names(whole_solvers.begin(), whole_solvers.end());
  for (const Stage& stage : stages_) names.push_back(stage.name);
  throw InputError(where, fmt::format("unknown stage '{}'", name), suggest(name, names));
}

}  // namespace emden
