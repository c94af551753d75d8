#pragma once

#include <filesystem>

#include "core/yaml.hpp"
#include "problems/language/parser.hpp"
#include "problems/system/statement.hpp"

namespace emden {

inline constexpr std::size_t max_unknowns = 1000;
inline constexpr std::size_t max_parameters = 5000;
inline constexpr std::size_t max_free_constants = 100;
inline constexpr std::size_t max_outputs = 200;
inline constexpr std::size_t max_definitions = 5000;

/// A scalar as an expression's text. Refuses primes that single quotes may have swallowed.
[[nodiscard]] Text text_of(const Yaml& scalar);

/// The one name that a map's key or a scalar spells, with Greek letters written out.
[[nodiscard]] std::string name_in(const Text& text);
[[nodiscard]] std::string key_name(const Yaml& entry);

/// The value of an expression in these parameters, such as pi/2 or L/3. Throws InputError.
[[nodiscard]] double read_number(const Text& text,
                                 const std::vector<std::pair<std::string, double>>& parameters);

/// Reads a problem file's unknowns, variable, parameters, free constants, tables, definitions and
/// domain into `statement`. Files of data are looked for in `directory`.
[[nodiscard]] Vocabulary read_declarations(const Yaml& file, const std::filesystem::path& directory,
                                           Reading reading, Statement& statement);

}  // namespace emden
