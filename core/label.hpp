#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace emden {

class Yaml;

/// NAME=VALUE.
struct Setting {
  LocatedText name;
  LocatedText value;
};

/// A name with settings, such as "pantograph-1[eps=1/8 phi=1/4]" or "de+lm[neurons=20]".
struct Label {
  /// Takes text apart. Without a list of settings at its end, all of it is the name.
  Label(const LocatedText& whole);
  Label(const std::string& whole) : Label(LocatedText(whole)) {}
  Label(const char* whole) : Label(LocatedText(whole)) {}
  Label(LocatedText named, std::vector<Setting> with);

  /// The one spelling of the name and settings.
  [[nodiscard]] std::string text() const;

  LocatedText name;
  std::vector<Setting> settings;
  std::string typed;  ///< Before it was taken apart, in case it is a file's name.
  /// Settings for parts of the name, as a study file gives them for the stages of a chain.
  std::vector<Label> parts;
};

/// Reads "a=1 b = 1/8, c=x". Spaces, commas and semicolons separate settings, and a value may hold
/// spaces. Nothing if the text is not of that form.
[[nodiscard]] std::optional<std::vector<Setting>> parse_settings(const LocatedText& list);

/// The entries of a map.
[[nodiscard]] std::vector<Setting> settings_in(const Yaml& map);

/// Throws InputError if two settings have one name.
void require_distinct(const std::vector<Setting>& settings);

/// Splits at the commas that stand outside brackets, and trims each part.
[[nodiscard]] std::vector<std::string> split_list(std::string_view text);

}  // namespace emden
