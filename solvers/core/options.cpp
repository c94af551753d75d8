#include "solvers/core/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "suite/core/text.hpp"

namespace emden {
namespace {

const Option& find(const Options& options, std::string_view name) {
  const auto found = std::ranges::find(options.all, name, &Option::name);
  if (found == options.all.end()) {
    throw std::logic_error(fmt::format("the stage declares no option '{}'", name));
  }
  return *found;
}

}  // namespace

Option Option::number(std::string name, double value, double least, double most, std::string help) {
  return {std::move(name), std::move(help), value, least, most, false, {}};
}

Option Option::integer(std::string name, double value, double least, double most,
                       std::string help) {
  return {std::move(name), std::move(help), value, least, most, true, {}};
}

Option Option::choice(std::string name, std::vector<std::string> choices, std::string help) {
  return {std::move(name), std::move(help), 0, 0, 0, true, std::move(choices)};
}

std::string Option::text() const {
  if (!choices.empty()) return choices.at(static_cast<std::size_t>(value));
  return fmt::format("{}", value);
}

void Option::set(std::string_view typed, const Position& where) {
  if (!choices.empty()) {
    const auto found = std::ranges::find(choices, typed);
    if (found == choices.end()) {
      throw InputError(where, fmt::format("'{}' cannot be '{}'", name, typed),
                       suggest(typed, choices));
    }
    value = static_cast<double>(found - choices.begin());
    return;
  }
  std::string digits(typed);
  std::erase(digits, '_');
  const auto parsed = parse_number(digits);
  // 100.000 is a hundred to some and a hundred thousand to others.
  const bool not_whole = parsed && (*parsed != std::round(*parsed) || typed.ends_with(".000"));
  if (!parsed || *parsed < least || *parsed > most || (whole && not_whole)) {
    throw InputError(where, fmt::format("'{}' must be a {}number from {} to {}, not '{}'", name,
                                        whole ? "whole " : "", least, most, typed));
  }
  value = *parsed + 0.0;  // -0 would give the same solver a second label
}

bool Options::has(std::string_view name) const {
  return std::ranges::find(all, name, &Option::name) != all.end();
}

double Options::number(std::string_view name) const { return find(*this, name).value; }

std::int64_t Options::integer(std::string_view name) const {
  return static_cast<std::int64_t>(number(name));
}

const std::string& Options::choice(std::string_view name) const {
  const Option& option = find(*this, name);
  return option.choices.at(static_cast<std::size_t>(option.value));
}

}  // namespace emden
