#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/text.hpp"
#include "reports/render/table.hpp"

// Numbers for reading. Infinity is shown as ∞, and NaN, which stands for "none", as a dash.
namespace emden {

/// 1.23e-4
[[nodiscard]] Cell scientific(double value, int digits = 3);
/// 12,345.6
[[nodiscard]] Cell fixed(double value, int decimals = 0);
/// Three digits in the form that reads best: 1.23e-7, 0.0123, 12.3 or 12,345.
[[nodiscard]] Cell rounded(double value);
/// To the first decimal place whose unit is at least twice the error, so that the last digit is off
/// by at most one. Without `is_fixed`, or where that would need many zeros, it has an exponent.
[[nodiscard]] std::string to_digits(double value, double error, bool is_fixed);
/// The same in the form that reads best, and with at most 12 digits. A ? if none is known.
[[nodiscard]] Cell supported(double value, double error);
/// 93% for 0.93. Only 0 and 1 are shown as 0% and 100%.
[[nodiscard]] Cell percent(double share);

}  // namespace emden
