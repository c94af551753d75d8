#include "app/cli/typed_values.hpp"

#include <fmt/format.h>

#include "core/label.hpp"
#include "problems/files/declarations.hpp"

namespace emden {

double typed_number(const std::string& text, const std::string& place,
                    const std::vector<std::pair<std::string, double>>& parameters) {
  return read_number({text, [&](std::size_t) { return Position{place, 0, 0, ""}; }}, parameters);
}

std::pair<std::string, std::string> split_assignment(const std::string& option,
                                                     const std::string& typed,
                                                     const std::string& form) {
  const auto equals = typed.find('=');
  if (equals == std::string::npos)
    throw InputError(fmt::format("{} {} has no '='", option, typed),
                     fmt::format("Write {} {}.", option, form));
  return {typed.substr(0, equals), typed.substr(equals + 1)};
}

TypedSettings::TypedSettings(const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    const auto [name, value] = split_assignment("--set", assignment, "NAME=VALUE");
    std::vector<std::string> items = split_list(value);
    std::erase_if(lists, [&, &own = name](const auto& list) { return list.first == own; });
    values[name] = items.size() > 1 ? items[0] : value;
    if (items.size() > 1) lists.emplace_back(name, std::move(items));
  }
}

}  // namespace emden
