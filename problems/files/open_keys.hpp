#pragma once

#include "core/yaml.hpp"
#include "problems/language/vocabulary.hpp"
#include "problems/system/statement.hpp"

namespace emden {

// The keys that ask for numbers: `free`, `eigenvalue`, `outputs` and `data`. These throw
// InputError.

[[nodiscard]] std::vector<Parameter> read_outputs(const Yaml& file, Vocabulary names);

/// Refuses those that do not go with each other, or with the rest of the file.
void require_compatible_keys(const Yaml& file, const Statement& statement);

}  // namespace emden
