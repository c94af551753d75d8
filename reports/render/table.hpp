#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace emden {

/// Plain text or a number. Each format escapes it, so users' text stays text.
struct Cell {
  Cell() = default;
  Cell(std::string words) : text(std::move(words)) {}
  Cell(const char* words) : text(words) {}
  /// Shown with all its digits.
  Cell(double value);
  /// Shown as `shown`, except in CSV, which keeps all digits.
  Cell(double value, std::string shown) : text(std::move(shown)), number(value) {}

  std::string text;
  std::optional<double> number;
  bool strong = false;
  std::string link;  ///< In Markdown, where the text leads. Never a user's text.
};

using Row = std::vector<Cell>;

struct Table {
  std::vector<std::string> header;
  std::vector<Row> rows = {};
  std::size_t key_columns = 1;  ///< The first ones, which name a row.
};

[[nodiscard]] bool holds_numbers(const Table& table, std::size_t column);
/// With a last column that has the same cell in every row.
[[nodiscard]] Table with_column(Table table, const std::string& heading, const Cell& cell);
/// The columns that have these headings, in this order.
[[nodiscard]] Table columns_of(const Table& table, const std::vector<std::string>& headings);

/// GitHub's dialect.
[[nodiscard]] std::string to_markdown(const Table& table);
/// Columns that are lined up for a terminal: numbers to the right, and text to the left.
[[nodiscard]] std::string to_text(const Table& table);
/// RFC 4180, with LF line ends. Text that a spreadsheet would run as a formula gets a leading '.
[[nodiscard]] std::string to_csv(const Table& table);
[[nodiscard]] std::string to_csv_line(std::span<const Cell> row);

/// Valid UTF-8 on one line: control characters become spaces.
[[nodiscard]] std::string printable(std::string_view text);
/// Text that renders as itself within a line of Markdown.
[[nodiscard]] std::string markdown_text(std::string_view text);
/// The same for the start of a paragraph or item, where "1." or "-" would begin a list.
[[nodiscard]] std::string markdown_block(std::string_view text);

}  // namespace emden
