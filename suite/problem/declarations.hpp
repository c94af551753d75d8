#pragma once

#include <utility>
#include <vector>

#include "suite/core/yaml.hpp"
#include "suite/expr/parser.hpp"
#include "suite/problem/problem.hpp"

namespace emden {

inline constexpr std::size_t most_unknowns = 50;
inline constexpr std::size_t most_parameters = 1000;

/// A scalar as an expression's text. Refuses primes that single quotes may have swallowed.
[[nodiscard]] Text text_of(const Yaml& scalar);

/// The one name that a map's key or a scalar spells, with Greek letters written out.
[[nodiscard]] std::string name_in(const Text& text);
[[nodiscard]] std::string key_name(const Yaml& entry);

[[nodiscard]] double read_number(const Text& text, const Vocabulary& names);

/// Reads a problem file's unknowns, variable, parameters and domain into `problem`.
[[nodiscard]] Vocabulary read_declarations(const Yaml& file, const ParameterValues& values,
                                           Problem& problem);

}  // namespace emden
