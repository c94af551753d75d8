#include "reports/render/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace emden {
namespace {

bool is_one_of(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

Row header_row(const Table& table) { return {table.header.begin(), table.header.end()}; }

std::string markdown_line(const Row& row) {
  std::string line = "|";
  for (const Cell& cell : row) {
    const std::string text = markdown_text(cell.text);
    line += fmt::format(" {1}{0}{1} |",
                        cell.link.empty() ? text : fmt::format("[{}]({})", text, cell.link),
                        cell.strong ? "**" : "");
  }
  return line + '\n';
}

std::string csv_field(const Cell& cell) {
  if (cell.number) return std::isnan(*cell.number) ? "" : fmt::to_string(*cell.number);
  std::string text = printable(cell.text);
  const std::size_t first = text.find_first_not_of(' ');
  if (first != std::string::npos && is_one_of(text[first], "=+-@")) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

}  // namespace

Cell::Cell(double value) : text(fmt::to_string(value)), number(value) {}

bool holds_numbers(const Table& table, std::size_t column) {
  return std::ranges::any_of(table.rows,
                             [&](const Row& row) { return row.at(column).number.has_value(); });
}

Table with_column(Table table, const std::string& heading, const Cell& cell) {
  table.header.push_back(heading);
  for (Row& row : table.rows) row.push_back(cell);
  return table;
}

Table columns_of(const Table& table, const std::vector<std::string>& headings) {
  Table chosen{headings, std::vector<Row>(table.rows.size()), table.key_columns};
  for (const std::string& heading : headings) {
    const auto column = std::ranges::find(table.header, heading) - table.header.begin();
    for (std::size_t i = 0; i < table.rows.size(); ++i)
      chosen.rows[i].push_back(table.rows[i].at(column));
  }
  return chosen;
}

std::string printable(std::string_view text) {
  std::u32string letters = decode_utf8(text);
  for (char32_t& letter : letters) {
    const bool control = letter < 0x20 || (letter >= 0x7f && letter < 0xa0);
    if (control || letter == 0xfffe || letter == 0xffff) letter = U' ';
  }
  return encode_utf8(letters);
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    if (is_one_of(byte, "\\`*_[]<>|#~$&")) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

std::string markdown_block(std::string_view text) {
  std::string escaped = markdown_text(text);
  escaped.erase(0, escaped.find_first_not_of(' '));
  const std::size_t mark = escaped.find_first_not_of("0123456789");
  if (mark != std::string::npos && is_one_of(escaped[mark], mark == 0 ? "-+=" : ".)"))
    escaped.insert(mark, "\\");
  return escaped;
}

std::string to_markdown(const Table& table) {
  std::string text = markdown_line(header_row(table)) + "|";
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    text += holds_numbers(table, column) ? "--:|" : "---|";
  }
  text += '\n';
  for (const Row& row : table.rows) text += markdown_line(row);
  return text;
}

std::string to_text(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::vector<std::string> cells{printable(table.header[column])};
    for (const Row& row : table.rows) cells.push_back(printable(row.at(column).text));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    const bool is_numeric = holds_numbers(table, column);
    for (std::size_t k = 0; k < lines.size(); ++k)
      lines[k] += is_numeric ? fmt::format("  {:>{}}", cells[k], width)
                             : fmt::format("  {:<{}}", cells[k], width);
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string to_csv_line(std::span<const Cell> row) {
  std::vector<std::string> fields;
  for (const Cell& cell : row) fields.push_back(csv_field(cell));
  return fmt::format("{}\n", fmt::join(fields, ","));
}

std::string to_csv(const Table& table) {
  std::string text = to_csv_line(header_row(table));
  for (const Row& row : table.rows) text += to_csv_line(row);
  return text;
}

}  // namespace emden
