#include "suite/core/text.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <fstream>
#include <random>

#include "suite/core/error.hpp"

namespace emden {
namespace {

InputError file_error(const std::filesystem::path& path, std::string_view action, int code) {
  return {Position{path.string(), 0, 0, {}},
          fmt::format("cannot {} this file: {}", action, std::generic_category().message(code))};
}

}  // namespace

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

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  std::ifstream stream(path, std::ios::binary);
  std::string content;
  std::array<char, 1 << 14> block{};
  while (stream && content.size() <= most_bytes) {
    stream.read(block.data(), block.size());
    content.append(block.data(), stream.gcount());
  }
  if (content.size() > most_bytes) {
    throw InputError(Position{path.string(), 0, 0, {}},
                     fmt::format("the file is larger than the limit of {} bytes", most_bytes));
  }
  if (!stream.eof()) throw file_error(path, "read", errno);
  return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  // A link, a pipe or a device such as /dev/stdout must be written through, not replaced.
  std::error_code error;
  const auto status = std::filesystem::symlink_status(path, error);
  const bool in_place = exists(status) && !is_regular_file(status);
  std::filesystem::path draft = path;
  if (!in_place) draft += fmt::format(".{:08x}.tmp", std::random_device{}());

  std::ofstream stream(draft, std::ios::binary);
  stream << content;
  stream.close();
  error.assign(stream ? 0 : errno, std::generic_category());
  if (stream && !in_place) std::filesystem::rename(draft, path, error);
  if (stream && !error) return;
  const int code = error.value();
  if (!in_place) std::filesystem::remove(draft, error);
  throw file_error(path, "write", code);
}

}  // namespace emden
