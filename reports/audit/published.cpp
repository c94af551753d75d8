#include "reports/audit/published.hpp"

#include <fmt/format.h>

#include <sstream>

#include "core/text.hpp"
#include "problems/files/embedded.hpp"

namespace emden {
namespace {

std::vector<std::string> split(std::string_view text, char separator) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace

double PublishedRow::value(const std::string& column) const {
  return parse_number(printed.at(column)).value();
}

std::vector<PublishedRow> published_rows(std::string_view file, std::string_view problem) {
  const auto lines = split(embedded_files(fmt::format("published/{}.csv", file)).at(0).text, '\n');
  const std::vector<std::string> header = split(lines.at(0), ',');
  std::vector<PublishedRow> rows;
  for (const std::string& line : lines) {
    const std::vector<std::string> fields = split(line, ',');
    if (fields.at(0) != problem) continue;
    PublishedRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) row.printed[header[i]] = fields.at(i);
  }
  return rows;
}

}  // namespace emden
