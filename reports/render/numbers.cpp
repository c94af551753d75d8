#include "reports/render/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace emden {
namespace {

int place_of(double error) {
  return static_cast<int>(std::ceil(std::log10(std::max(2 * error, 1e-300))));
}

Cell not_finite(double value) {
  if (std::isnan(value)) return {value, "–"};
  return {value, value > 0 ? "∞" : "-∞"};
}

}  // namespace

Cell scientific(double value, int digits) {
  if (!std::isfinite(value)) return not_finite(value);
  if (value == 0) return {value, "0"};
  const std::string text = fmt::format("{:.{}e}", value, digits - 1);
  const std::size_t e = text.find('e');
  const int exponent = std::stoi(text.substr(e + 1));
  return {value, text.substr(0, e) + (exponent == 0 ? "" : fmt::format("e{}", exponent))};
}

Cell fixed(double value, int decimals) {
  if (!std::isfinite(value)) return not_finite(value);
  std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
  for (std::size_t end = std::min(text.find('.'), text.size()); end > 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return {value, value < 0 ? "-" + text : text};
}

Cell rounded(double value) {
  // Half a unit of the third digit, so that 99.99 counts as 100.
  const double size = std::abs(value) / 0.9995;
  if (!(size >= 1e-3 && size < 1e9)) return scientific(value);
  return fixed(value, std::max(0, 2 - static_cast<int>(std::floor(std::log10(size)))));
}

std::string to_digits(double value, double error, bool is_fixed) {
  const int place = place_of(error);
  if (std::abs(value) < std::pow(10, place) / 2) value = 0;
  if (is_fixed && place <= 0 && place >= -15) return fmt::format("{:.{}f}", value, -place);
  if (value == 0) return fmt::format("0e{:+03}", place);
  return fmt::format(
      "{:.{}e}", value,
      std::clamp(static_cast<int>(std::floor(std::log10(std::abs(value)))) - place, 0, 11));
}

Cell supported(double value, double error) {
  if (!std::isfinite(value) || !std::isfinite(error) ||
      (value != 0 && std::pow(10, place_of(error)) > std::abs(value)))
    return {std::nan(""), "?"};
  if (value == 0 && error < 1e-200) return {0, "0"};
  const double size = std::max(std::abs(value), error);
  return {value, to_digits(value, std::max(error, 3e-12 * size),
                           value != 0 && size >= 1e-3 && size < 1e7)};
}

Cell percent(double share) {
  if (!std::isfinite(share)) return not_finite(share);
  const double shown = share > 0 && share < 1 ? std::clamp(share, 0.01, 0.99) : share;
  return {share, fmt::format("{:.0f}%", 100 * shown)};
}

}  // namespace emden
