#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace emden {

/// A file that a command writes, unless its name is empty. "-" is standard output.
struct OutputFile {
  std::string name;
  std::function<std::string()> content;
};

/// Refuses to write over `input`, or to write two things to one place.
void require_distinct_files(const std::filesystem::path& input, std::vector<std::string> names);
void require_svg(const std::string& name);

/// Writes `files`, and then prints `text`: to standard error, if a file has taken standard output.
/// Files come first, since a reader such as `head` ends the program by closing the pipe. If one
/// cannot be written, the rest is done all the same.
void deliver_files(const std::vector<OutputFile>& files, const std::string& text);

}  // namespace emden
