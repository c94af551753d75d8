#include "suite/run/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "solvers/core/options.hpp"
#include "suite/core/text.hpp"
#include "suite/model/activation.hpp"

namespace emden {
namespace {

// A default of 0 is out of range: those depend on the problem.
std::vector<Option> numeric_settings() {
  constexpr double widest = 1e12;
  return {Option::integer("neurons", 0, 1, most_neurons, "Neurons for each unknown"),
          Option::integer("points", 0, 1, most_points, "Points of the grid"),
          Option::number("range", Limits{}.range, 1 / widest, widest, "Half the search range"),
          Option::number("bound", Limits{}.bound, 1 / widest, widest, "The largest weight"),
          Option::number("tolerance", WholeOptions{}.tolerance, 1e-16, 1, "The error to aim at")};
}

template <class Number>
void read_setting(const StudySolver& solver, const std::string& name, Number& value) {
  const auto found = solver.settings.find(name);
  if (found == solver.settings.end()) return;
  static_cast<void>(canonical_setting(name, found->second, {}));  // stored studies can be edited
  value = static_cast<Number>(parse_number(found->second).value_or(0));
}

}  // namespace

const std::vector<std::string>& setting_names() {
  static const std::vector<std::string> names{"activation", "neurons", "points",
                                              "range",      "bound",   "tolerance"};
  return names;
}

bool setting_applies(std::string_view setting, std::string_view solver) {
  if (setting == "tolerance") return is_whole_solver(solver);
  return !is_whole_solver(solver) || (setting == "neurons" && solver == "auto");
}

std::string canonical_setting(const std::string& setting, const std::string& typed,
                              const Position& where) {
  for (Option option : numeric_settings()) {
    if (option.name != setting) continue;
    const double usual = option.value;
    option.set(typed, where);
    return option.value == usual ? "" : option.text();
  }
  const std::vector<std::string> names = activation_names();
  if (std::ranges::find(names, typed) != names.end()) return typed;
  throw InputError(where, fmt::format("unknown activation '{}'", typed), suggest(typed, names));
}

NetworkSetup network_setup(const Problem& problem, const StudySolver& solver) {
  NetworkSetup setup = problem.network;
  if (solver.settings.contains("activation")) setup.activation = solver.settings.at("activation");
  read_setting(solver, "neurons", setup.neurons);
  read_setting(solver, "points", setup.points);
  return setup;
}

Limits chain_limits(const StudySolver& solver) {
  Limits limits;
  read_setting(solver, "range", limits.range);
  read_setting(solver, "bound", limits.bound);
  return limits;
}

WholeOptions whole_options(const StudySolver& solver) {
  WholeOptions options;
  read_setting(solver, "tolerance", options.tolerance);
  if (solver.settings.contains("neurons"))
    read_setting(solver, "neurons", options.neurons.emplace());
  options.budget = solver.budget.value_or(options.budget);
  return options;
}

Label Label::parse(std::string_view text) {
  Label label{boost::trim_copy(std::string(text)), {}};
  const std::size_t open = label.name.rfind('[');
  if (!label.name.ends_with(']') || open == std::string::npos) return label;
  std::string inside = label.name.substr(open + 1, label.name.size() - open - 2);
  if (inside.find('=') == std::string::npos) return label;  // a glob, such as ho-nsdm-[12]

  // From the right, since a value may hold spaces but a name may not.
  const auto separates = [](char c) { return c == ' ' || c == ',' || c == ';'; };
  std::vector<std::pair<std::string, std::string>> settings;
  for (std::size_t equals = 0; (equals = inside.rfind('=')) != std::string::npos;) {
    const std::string value = boost::trim_copy_if(inside.substr(equals + 1), separates);
    inside.resize(equals);
    boost::trim_right(inside);
    const std::size_t start = inside.find_last_of(" ,;") + 1;
    settings.emplace_back(inside.substr(start), value);
    inside.resize(start);
  }
  if (!std::ranges::all_of(inside, separates)) return label;
  return {boost::trim_copy(label.name.substr(0, open)), {settings.rbegin(), settings.rend()}};
}

std::string Label::text() const {
  std::string text = name;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    text += fmt::format("{}{}={}", i == 0 ? '[' : ' ', settings[i].first, settings[i].second);
  }
  return settings.empty() ? text : text + "]";
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : text) {
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    if (c == ',' && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  for (std::string& part : parts) boost::trim(part);
  std::erase(parts, "");
  return parts;
}

}  // namespace emden
