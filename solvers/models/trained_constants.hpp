#pragma once

#include "solvers/models/model.hpp"

namespace emden {

/// A model of a system with free constants. `functions` has a network for each of its functions,
/// and one more weight follows theirs for each constant. With `scaling`, that weight is the
/// constant's change from its first value, as a share of that.
[[nodiscard]] std::unique_ptr<Model> with_constants(std::unique_ptr<Model> functions,
                                                    const System& system, bool scaling);

/// Throws a JSON exception or InputError.
[[nodiscard]] Solution solution_with_constants_from_json(const nlohmann::json& json);

}  // namespace emden
