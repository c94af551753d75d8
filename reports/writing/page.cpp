#include "reports/writing/page.hpp"

#include <fstream>

#include "suite/core/error.hpp"
#include "suite/core/text.hpp"

namespace emden {

void Page::heading(int level, std::string_view title) {
  say("{} {}", std::string(level, '#'), markdown_text(title));
}

void Page::list(const std::vector<std::string>& items) {
  if (!items.empty()) say("- {}", fmt::join(items, "\n- "));
}

void Page::table(const Table& table) { blocks_.push_back(to_markdown(table)); }

void Page::figure(const std::string& name, std::string_view description, Figure figure) {
  places_.push_back({"figures/" + name + ".svg", blocks_.size()});
  figures_.push_back(std::move(figure));
  say("![{}]({})", markdown_text(description), places_.back().path);
}

void Page::export_table(const std::string& name, const Table& table) {
  export_file("tables/" + name + ".csv", to_csv(table));
  export_file("tables/" + name + ".tex", to_latex(table));
}

void Page::export_file(const std::filesystem::path& relative, std::string_view content) {
  const std::filesystem::path path = directory_ / relative;
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (error) {
    throw InputError(Position{path.parent_path().string(), 0, 0, {}},
                     "cannot make this directory: " + error.message());
  }
  write_file(path, content);
  written_.insert(relative.string());
}

// An export of a solver that has since left the study would pass for a current one.
void Page::remove_leftovers() {
  const std::filesystem::path list = directory_ / ".report-files";
  const std::filesystem::path root = canonical(directory_);
  std::ifstream earlier(list);
  for (std::string name; std::getline(earlier, name);) {
    const bool is_export = name.starts_with("figures/") || name.starts_with("tables/") ||
                           name.starts_with("iohprofiler/");
    std::filesystem::path path = root / name;
    std::error_code error;
    if (!is_export || written_.contains(name) || canonical(path, error) != path) continue;
    // Then each directory that this leaves empty.
    while (path != root && remove(path, error)) path = path.parent_path();
  }
  write_file(list, fmt::format("{}\n", fmt::join(written_, "\n")));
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
  remove_leftovers();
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
