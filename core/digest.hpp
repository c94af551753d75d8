#pragma once

#include <string>
#include <string_view>

namespace emden {

/// XXH64 with seed 0, as 16 hexadecimal digits. It detects accidents and edits, not forgery.
[[nodiscard]] std::string digest(std::string_view text);

}  // namespace emden
