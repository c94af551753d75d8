#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <cmath>

namespace emden {
std::u32string decode_utf8(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

std::string encode_utf8(std::u32string_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::int64_t read_whole_number(const LocatedText& typed, std::string_view name, std::int64_t min,
                               std::int64_t max) {
  max = std::min(max, (std::int64_t{1} << 53) - 1);  // doubles hold these exactly
  std::string digits = typed.text;
  std::erase(digits, '_');
  const auto value = parse_number(digits);
  // 100.000 is a hundred to some and a hundred thousand to others.
  if (!value || digits.ends_with(".000") || *value != std::round(*value) ||
      *value < static_cast<double>(min) || *value > static_cast<double>(max)) {
    throw InputError(typed.where(), fmt::format("{} must be a whole number from {} to {}, not '{}'",
                                                name, min, max, typed.text));
  }
  return static_cast<std::int64_t>(*value);
}

}  // namespace emden
