#include "reports/render/figure.hpp"

#include <system_error>

#include "core/process.hpp"
#include "reports/render/gnuplot_script.hpp"

namespace emden {
namespace {

FigureError failure(const std::string& cause) {
  return FigureError{"no figures were drawn: " + cause};
}

// No names of ours are passed: gnuplot would run one that starts with | or <. Standard input is
// named as a file, or gnuplot would read it byte by byte.
std::string run_gnuplot(std::string_view script) try {
  ProcessResult result = Process({"gnuplot", "--default-settings", "/dev/stdin"}, script).wait();
  if (result.status != 0) throw failure("gnuplot failed. " + result.err);
  return std::move(result.out);
} catch (const std::system_error& error) {
  throw failure(error.code() == std::errc::no_such_file_or_directory
                    ? "gnuplot is not installed. On Debian or Ubuntu: sudo apt install gnuplot-nox"
                    : error.what());
}

}  // namespace

std::vector<std::string> to_svg(std::span<const Figure> figures) {
  if (figures.empty()) return {};
  std::string script;
  for (const Figure& figure : figures) script += gnuplot_script(figure);
  const std::string output = run_gnuplot(script);

  constexpr std::string_view last_tag = "</svg>\n";
  std::vector<std::string> documents;
  for (std::size_t end = 0; documents.size() < figures.size();) {
    const std::size_t start = output.find("<?xml", end);
    end = output.find(last_tag, start);
    if (end == std::string::npos) throw failure("gnuplot's output is incomplete");
    documents.push_back(output.substr(start, end + last_tag.size() - start));
  }
  return documents;
}

std::string to_svg(const Figure& figure) { return to_svg(std::span(&figure, 1)).front(); }

}  // namespace emden
