#pragma once

#include "app/api/loss.hpp"

namespace pagmo {
class problem;
}

namespace emden {

/// A copy of `loss` with its exact gradient, whose box is the search range. Copies of the result
/// may be used on different threads, as pagmo's islands do.
[[nodiscard]] pagmo::problem pagmo_problem(const Loss& loss);

}  // namespace emden
