#include "core/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>

namespace emden {
namespace {

namespace fs = std::filesystem;

InputError file_error(const fs::path& path, std::string_view action, int code) {
  return {Position{path.string(), 0, 0, {}},
          fmt::format("cannot {} this file: {}", action, std::generic_category().message(code))};
}

bool is_new_or_regular(const fs::path& path) {
  std::error_code ignored;
  const auto status = symlink_status(path, ignored);
  return !exists(status) || is_regular_file(status);
}

// Returns the error's number, or 0.
int put(const fs::path& path, std::string_view content) {
  std::ofstream stream(path, std::ios::binary);
  stream << content;
  stream.close();
  return stream ? 0 : errno;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream stream(path, std::ios::binary);
  std::string content;
  std::array<char, 1 << 14> block{};
  while (stream && content.size() <= max_bytes) {
    stream.read(block.data(), block.size());
    content.append(block.data(), stream.gcount());
  }
  if (content.size() > max_bytes) {
    throw InputError(Position{path.string(), 0, 0, {}},
                     fmt::format("the file is larger than the limit of {} bytes", max_bytes));
  }
  if (!stream.eof()) throw file_error(path, "read", errno);
  return content;
}

void write_named_file(const fs::path& path, std::string_view content) {
  if (is_new_or_regular(path)) return write_own_file(path, content);
  if (const int code = put(path, content); code != 0) throw file_error(path, "write", code);
}

void write_own_file(const fs::path& path, std::string_view content) {
  if (!is_new_or_regular(path)) throw foreign_file(path);
  std::random_device random;
  const fs::path draft = path.string() + fmt::format(".{:08x}{:08x}.tmp", random(), random());
  std::error_code error(put(draft, content), std::generic_category());
  if (!error) rename(draft, path, error);
  if (!error) return;
  const int code = error.value();
  remove(draft, error);
  throw file_error(path, "write", code);
}

void make_directories(const fs::path& path) {
  std::error_code error;
  create_directories(path, error);
  if (!error) return;
  throw InputError(Position{path.string(), 0, 0, {}},
                   "cannot make this directory: " + error.message());
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return exists(symlink_status(path, ignored));
}

InputError foreign_file(const fs::path& path) {
  return {Position{path.string(), 0, 0, {}},
          "emden did not write this file, or it has been edited since, and it would be overwritten",
          "Move it away, or name another directory. It has been left as it is."};
}

}  // namespace emden
