#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace emden {

enum class Mark {
  line,
  marked_line,  ///< A line with a few markers along it.
  solid_line,   ///< Never dashed: for outlines.
  points,
  band,  ///< Shades from `base` to y.
  bars,  ///< From `base`, or else 0, to y.
};

/// Looks 0, 1, 2, ... differ in colour (Okabe and Ito's palette), dashes and marker at once.
inline constexpr int distinct_looks = 7;
inline constexpr int black_look = -1;
inline constexpr int faint_look = -2;

/// Points that are not finite leave a gap. On a log axis, 0 is drawn at the lower edge.
struct Curve {
  std::string name = {};  ///< For the legend; may be empty.
  std::vector<double> x = {};
  std::vector<double> y = {};
  Mark mark = Mark::line;
  int look = 0;
  std::vector<double> base = {};
  double bar_width = 0.8;
};

struct PlotAxis {
  std::string label = {};
  bool log = false;
  std::optional<double> low = {};
  std::optional<double> high = {};
  std::vector<std::pair<double, std::string>> ticks = {};  ///< Automatic if empty.
};

struct Panel {
  std::string title = {};
  PlotAxis x = {};
  PlotAxis y = {};
  std::vector<Curve> curves = {};
};

/// All text is drawn as it stands, with no markup.
struct Figure {
  std::vector<Panel> panels = {};
  int columns = 1;
  int plot_height = 250;  ///< Of each panel, in pixels.
};

/// gnuplot is missing or has failed. `what()` says what to do.
struct FigureError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One SVG document for each figure, from one gnuplot process. Throws FigureError.
[[nodiscard]] std::vector<std::string> to_svg(std::span<const Figure> figures);
[[nodiscard]] std::string to_svg(const Figure& figure);

}  // namespace emden
