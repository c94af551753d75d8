#include "reports/render/page.hpp"

#include <fmt/ranges.h>

namespace emden {

void Page::heading(int level, std::string_view title) {
  say("{} {}", std::string(level, '#'), markdown_text(title));
}

void Page::list(const std::vector<std::string>& items) {
  if (!items.empty()) say("- {}", fmt::join(items, "\n- "));
}

void Page::table(const Table& table) { blocks_.push_back(to_markdown(table)); }

void Page::folded(std::string_view summary, const Table& content) {
  // The blank line ends the HTML block, so the summary is read as Markdown.
  say("<details><summary>\n\n{}\n\n</summary>", markdown_text(summary));
  table(content);
  say("</details>");
}

void Page::figure(const std::string& name, std::string_view description, Figure figure) {
  places_.push_back({"figures/" + name + ".svg", blocks_.size()});
  figures_.push_back(std::move(figure));
  say("![{}]({})", markdown_text(description), places_.back().path);
}

void Page::export_table(const std::string& name, const Table& table) {
  export_file("tables/" + name + ".csv", to_csv(table));
  export_file("tables/" + name + ".tex", to_latex(table));
}

void Page::export_file(const std::string& name, std::string content) {
  files_[name] = std::move(content);
}

std::vector<std::string> Page::write() {
  std::vector<std::string> warnings;
  try {
    const std::vector<std::string> documents = to_svg(figures_);
    for (std::size_t i = 0; i < documents.size(); ++i) export_file(places_[i].path, documents[i]);
  } catch (const FigureError& error) {
    warnings.emplace_back(error.what());
    for (const FigurePlace& place : places_) {
      blocks_[place.block] = "*This figure needs gnuplot (Debian package `gnuplot-nox`).*\n";
    }
  }
  export_file("report.md", fmt::to_string(fmt::join(blocks_, "\n")));
  write_report_files(directory_, files_);
  return warnings;
}

std::string file_stem(std::size_t number, std::string_view text) {
  std::string stem = fmt::format("{}-", number);
  for (const char byte : text.substr(0, 48)) {
    const bool safe = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
                      (byte >= '0' && byte <= '9');
    if (safe || !stem.ends_with('-')) stem += safe ? byte : '-';
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem;
}

}  // namespace emden
