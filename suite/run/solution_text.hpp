#pragma once

#include <string>

#include "suite/model/solution.hpp"

namespace emden {

/// Records hold a solution as JSON text, so that reading them needs no model.
[[nodiscard]] std::string solution_text(const Solution& solution);
[[nodiscard]] Solution read_solution(const std::string& text);

}  // namespace emden
