#include "core/label.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "core/yaml.hpp"

namespace emden {

std::optional<std::vector<Setting>> parse_settings(const LocatedText& list) {
  constexpr const char* separators = " \t\n,;";
  std::string rest = list.text;
  std::vector<Setting> settings;
  // From the right, since a value may hold spaces but a name may not.
  for (std::size_t equals = 0; (equals = rest.rfind('=')) != std::string::npos;) {
    const std::string value =
        boost::trim_copy_if(rest.substr(equals + 1), boost::is_any_of(separators));
    rest.resize(equals);
    boost::trim_right(rest);
    const std::size_t start = rest.find_last_of(separators) + 1;
    settings.push_back({{rest.substr(start), list.where}, {value, list.where}});
    rest.resize(start);
  }
  if (rest.find_first_not_of(separators) != std::string::npos) return std::nullopt;
  std::ranges::reverse(settings);
  return settings;
}

Label::Label(const LocatedText& whole)
    : name(boost::trim_copy(whole.text), whole.where), typed(whole.text) {
  const std::size_t open = name.text.rfind('[');
  if (!name.text.ends_with(']') || open == std::string::npos) return;
  auto found =
      parse_settings({name.text.substr(open + 1, name.text.size() - open - 2), whole.where});
  if (!found) return;  // a glob, such as ho-nsdm-[12]
  settings = *std::move(found);
  name.text = boost::trim_copy(name.text.substr(0, open));
}

Label::Label(LocatedText named, std::vector<Setting> with)
    : name(std::move(named)), settings(std::move(with)), typed(text()) {}

std::string Label::text() const {
  std::string text = name.text;
  for (std::size_t i = 0; i < settings.size(); ++i)
    text +=
        fmt::format("{}{}={}", i == 0 ? '[' : ' ', settings[i].name.text, settings[i].value.text);
  return settings.empty() ? text : text + "]";
}

std::vector<Setting> settings_in(const Yaml& map) {
  std::vector<Setting> settings;
  for (const Yaml& entry : map.entries())
    settings.push_back({entry.located_key(), entry.located()});
  return settings;
}

void require_distinct(const std::vector<Setting>& settings) {
  std::set<std::string_view> seen;
  for (const Setting& setting : settings) {
    if (!seen.insert(setting.name.text).second)
      throw InputError(setting.name.where(), fmt::format("'{}' is given twice", setting.name.text),
                       "Keep one.");
  }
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
