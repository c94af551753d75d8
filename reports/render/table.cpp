#include "reports/render/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"

namespace emden {
namespace {

bool is_one_of(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

bool holds_numbers(const Table& table, std::size_t column) {
  return std::ranges::any_of(table.rows,
                             [&](const Row& row) { return row.at(column).number.has_value(); });
}

Row header_row(const Table& table) { return {table.header.begin(), table.header.end()}; }

std::string markdown_line(const Row& row) {
  std::string line = "|";
  for (const Cell& cell : row) {
    line += fmt::format(" {1}{0}{1} |", markdown_text(cell.text), cell.strong ? "**" : "");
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

std::string latex_text(std::string_view text) {
  // Braces keep [ and * from becoming arguments of the \\ before them, and break ligatures.
  static const std::map<char32_t, std::string_view> replacements = {{U'\\', "\\textbackslash{}"},
                                                                    {U'~', "\\textasciitilde{}"},
                                                                    {U'^', "\\textasciicircum{}"},
                                                                    {U'<', "\\textless{}"},
                                                                    {U'>', "\\textgreater{}"},
                                                                    {U'|', "\\textbar{}"},
                                                                    {U'`', "\\textasciigrave{}"},
                                                                    {U'\'', "\\textquotesingle{}"},
                                                                    {U'"', "\\texttt{\"}"},
                                                                    {U'&', "\\&"},
                                                                    {U'%', "\\%"},
                                                                    {U'$', "\\$"},
                                                                    {U'#', "\\#"},
                                                                    {U'_', "\\_"},
                                                                    {U'{', "\\{"},
                                                                    {U'}', "\\}"},
                                                                    {U'[', "{[}"},
                                                                    {U'*', "{*}"},
                                                                    {U'-', "{-}"},
                                                                    {U'∞', "$\\infty$"},
                                                                    {U'≈', "$\\approx$"}};
  std::string escaped;
  for (const char32_t letter : decode_utf8(printable(text))) {
    const auto found = replacements.find(letter);
    escaped += found == replacements.end() ? encode_utf8({&letter, 1}) : std::string(found->second);
  }
  return escaped;
}

std::string latex_field(const Cell& cell) {
  const std::size_t e = cell.text.find('e');
  if (!cell.number || !parse_number(cell.text) || e == std::string::npos) {
    return latex_text(cell.text);
  }
  return fmt::format("{}$\\times$10\\textsuperscript{{{}}}", cell.text.substr(0, e),
                     fmt::format("${}$", std::stoi(cell.text.substr(e + 1))));
}

std::string latex_line(const Row& row) {
  std::vector<std::string> fields;
  for (const Cell& cell : row) {
    fields.push_back(cell.strong ? "\\textbf{" + latex_field(cell) + "}" : latex_field(cell));
  }
  return fmt::format("{} \\\\\n", fmt::join(fields, " & "));
}

}  // namespace

Cell::Cell(double value) : text(fmt::to_string(value)), number(value) {}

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

std::string to_latex(const Table& table) {
  std::string text = "\\begin{tabular}{";
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    text += holds_numbers(table, column) ? 'r' : 'l';
  }
  text += "}\n\\hline\n" + latex_line(header_row(table)) + "\\hline\n";
  for (const Row& row : table.rows) text += latex_line(row);
  return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace emden
