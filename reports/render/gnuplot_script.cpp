#include "reports/render/gnuplot_script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/text.hpp"
#include "reports/render/table.hpp"

namespace emden {
namespace {

// In pixels. gnuplot cannot measure text in an SVG, so the layout is made here.
constexpr double figure_width = 900;
constexpr double letter_width = 7.2;
constexpr double line_height = 18;
constexpr double title_height = 32;
constexpr double x_axis_height = 50;
constexpr double right_margin = 22;
constexpr double sample_width = 44;
constexpr std::size_t longest_tick = 50;

constexpr double infinity = std::numeric_limits<double>::infinity();

std::size_t letter_count(std::string_view text) { return decode_utf8(text).size(); }

// Cuts the middle, since labels of variants differ at their ends.
std::string shortened(std::string_view text, double width) {
  const std::u32string letters = decode_utf8(text);
  const auto room = static_cast<std::size_t>(std::max(3.0, width / letter_width + 0.5));
  if (letters.size() <= room) return std::string(text);
  return encode_utf8(letters.substr(0, room / 2) + U"…" +
                     letters.substr(letters.size() - (room - 1) / 2));
}

// gnuplot runs backticks and reads escapes within quotes; octal codes are inert.
std::string literal(std::string_view text) {
  std::string result = "\"";
  char previous = 0;
  for (const char byte : printable(text)) {
    // The SVG terminal copies "&#x" as if it were an entity. A zero-width space prevents that.
    if (previous == '&' && byte == '#') result += R"(\342\200\213)";
    result += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    previous = byte;
  }
  return result + '"';
}

std::string colour(int look) {
  constexpr std::array<std::string_view, distinct_looks> okabe_ito = {
      "0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9", "444444"};
  if (look < 0) return look == faint_look ? "rgb '#CCCCCC'" : "rgb '#000000'";
  return fmt::format("rgb '#{}'", okabe_ito.at(look % distinct_looks));
}

std::string stroke(const Curve& curve) {
  constexpr std::array<std::string_view, 5> dashes = {"solid", "(5,2)", "(2,2)", "(6,2,1,2)",
                                                      "(9,3)"};
  const bool plain = curve.look < 0 || curve.mark == Mark::solid_line;
  return fmt::format("lc {} lw {} dt {}", colour(curve.look), plain ? 1.2 : 1.8,
                     dashes.at(plain ? 0 : curve.look % dashes.size()));
}

std::string marker(int look) {
  constexpr std::array types = {7, 5, 8, 12, 11, 2, 1, 6, 5};
  return fmt::format("pt {} ps 0.7 lc {}", look < 0 ? 2 : types.at(look % types.size()),
                     colour(look));
}

// An axis in the coordinates that gnuplot gets: log axes are passed as exponents.
class Scale {
 public:
  Scale(const Panel& panel, bool vertical) : axis_(vertical ? panel.y : panel.x) {
    for (const Curve& curve : panel.curves) {
      const bool bars = curve.mark == Mark::bars;
      for (const double value : vertical ? curve.y : curve.x) {
        include(value, bars && !vertical ? curve.bar_width / 2 : 0);
      }
      if (!vertical) continue;
      for (const double value : curve.base) include(value, 0);
      if (bars) include(0, 0);
    }
    choose_range(vertical);
  }

  [[nodiscard]] double place(double value) const {
    if (!std::isfinite(value)) return std::nan("");
    if (axis_.log) value = value > 0 ? std::log10(value) : low_;
    return std::clamp(value, low_ - 10 * (high_ - low_), high_ + 10 * (high_ - low_));
  }
  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] double high() const { return high_; }

  [[nodiscard]] std::string commands(char name, double pixels) const {
    const double max_ticks = std::max(2.0, pixels / (name == 'x' ? 50 : 30));
    std::vector<std::string> ticks;
    for (const auto& [value, text] : axis_.ticks) {
      // A tick's text is a printf format.
      std::string format;
      for (const char byte : shortened(text, longest_tick * letter_width)) {
        format.append(byte == '%' ? 2 : 1, byte);
      }
      ticks.push_back(fmt::format("{} {}", literal(format), place(value)));
    }
    if (ticks.empty() && axis_.log) ticks = log_ticks(max_ticks);
    return fmt::format("set {0}range [{1:e}:{2:e}]; set {0}tics nomirror out scale 0.5 {3}\n", name,
                       low_, high_,
                       ticks.empty() ? fmt::format("{:e}", round_step(max_ticks))
                                     : fmt::format("({})", fmt::join(ticks, ",")));
  }

  /// The room that a vertical axis needs for its ticks and label.
  [[nodiscard]] double margin() const {
    std::size_t letters = 5;
    for (const auto& tick : axis_.ticks) letters = std::max(letters, letter_count(tick.second));
    if (axis_.ticks.empty() && !axis_.log) {
      const double step = round_step(8);
      for (const double end : {std::ceil(low_ / step), std::ceil(low_ / step) + 1}) {
        letters = std::max(letters, fmt::formatted_size("{:.8g}", end * step));
      }
    }
    return 36 + letter_width * static_cast<double>(std::min(letters, longest_tick));
  }

 private:
  [[nodiscard]] std::vector<std::string> log_ticks(double max_ticks) const {
    const int step = static_cast<int>(std::ceil((high_ - low_) / max_ticks));
    const double ticks_a_decade = max_ticks / (high_ - low_);
    std::vector<int> digits = {1};
    if (ticks_a_decade >= 2.2 && high_ - low_ < 4)
      digits = ticks_a_decade >= 4 ? std::vector{1, 2, 5} : std::vector{1, 3};
    std::vector<std::string> ticks;
    for (int power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
      for (const int digit : digits) {
        if (power % step != 0) continue;
        const std::string text = power >= -1 && power <= 2
                                     ? fmt::format("{:g}", digit * std::pow(10.0, power))
                                     : fmt::format("{}e{}", digit, power);
        ticks.push_back(fmt::format("'{}' {}", text, power + std::log10(digit)));
      }
    }
    return ticks;
  }

  void include(double value, double reach) {
    if (!(std::abs(value) < 1e300) || (axis_.log && value <= 0)) return;
    if (axis_.log) value = std::log10(value);
    low_ = std::min(low_, value - reach);
    high_ = std::max(high_, value + reach);
  }

  void choose_range(bool vertical) {
    if (low_ > high_) low_ = high_ = 0;
    const double padding = vertical && !axis_.log ? 0.05 * (high_ - low_) : 0;
    low_ = axis_.log ? std::floor(low_) : low_ - padding;
    high_ = axis_.log ? std::ceil(high_) : high_ + padding;
    if (axis_.low) low_ = axis_.log ? std::log10(*axis_.low) : *axis_.low;
    if (axis_.high) high_ = axis_.log ? std::log10(*axis_.high) : *axis_.high;
    if (high_ - low_ > 1e-6 * std::abs(low_)) return;
    const double room = axis_.log || low_ == 0 ? 1 : 1e-3 * std::abs(low_);
    high_ = low_ + room;
    if (!axis_.low) low_ -= room;
  }

  [[nodiscard]] double round_step(double max_ticks) const {
    const double least = (high_ - low_) / max_ticks;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
      if (factor * power >= least) return factor * power;
    }
    return 10 * power;
  }

  const PlotAxis& axis_;
  double low_ = infinity;
  double high_ = -infinity;
};

// The named curves of a panel, set in lines like words.
struct Legend {
  struct Entry {
    const Curve* curve;
    double x;
    double y;
  };

  Legend(const Panel& panel, double room) : width(room) {
    double x = width;
    for (const Curve& curve : panel.curves) {
      if (curve.name.empty()) continue;
      const double length =
          sample_width + letter_width * static_cast<double>(letter_count(curve.name));
      if (x + length > width) {
        x = 0;
        height += line_height;
      }
      entries.push_back({&curve, x, height - 0.6 * line_height});
      x += length + 2 * letter_width;
    }
  }

  [[nodiscard]] bool same_as(const Legend& other) const {
    return std::ranges::equal(entries, other.entries, [](const Entry& a, const Entry& b) {
      return a.curve->name == b.curve->name && a.curve->look == b.curve->look;
    });
  }

  double width;
  double height = 0;
  std::vector<Entry> entries;
};

class ScriptWriter {
 public:
  explicit ScriptWriter(const Figure& figure)
      : figure_(figure), cell_width_(figure_width / figure.columns) {
    const Legend first(figure.panels.at(0), figure_width - 3 * right_margin);
    for (const Panel& panel : figure.panels) {
      const Legend legend(panel, cell_width_ - 2.5 * right_margin);
      shared_legend_ = shared_legend_ && (legend.entries.empty() || legend.same_as(first));
      row_height_ = std::max(row_height_, legend.height);
      left_margin_ = std::max(left_margin_, Scale(panel, true).margin());
    }
    row_height_ =
        (shared_legend_ ? 0 : row_height_) + title_height + figure.plot_height + x_axis_height;
    const double rows = std::ceil(static_cast<double>(figure.panels.size()) / figure.columns);
    height_ = rows * row_height_ + (shared_legend_ ? first.height : 0) + 6;

    write(
        "reset; set encoding utf8; set terminal svg size {},{} noenhanced "
        "font 'Helvetica,12' background 'white'\n",
        figure_width, height_);
    write(
        "set multiplot; unset key; set border 3 lc rgb '#666666'; set format '%.8g'\n"
        "set grid back lt 1 lw 0.6 lc rgb '#E8E8E8'; set clip two\n");
    if (shared_legend_) write_legend(first, 2 * right_margin, rows * row_height_);
    for (int index = 0; index < std::ssize(figure.panels); ++index) {
      const int row = index / figure.columns;
      write_panel(figure.panels[index], cell_width_ * (index % figure.columns), row_height_ * row);
    }
    write("unset multiplot; unset output\n");
  }

  // gnuplot 6 keeps a multiplot's commands to replay them, so its data must stand outside it.
  [[nodiscard]] std::string script() const { return datablocks_ + script_; }

 private:
  template <typename... Values>
  void write(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(script_), format, std::forward<Values>(values)...);
  }

  [[nodiscard]] std::string at(double x, double y) const {
    return fmt::format("screen {:.5f},{:.5f}", x / figure_width, 1 - y / height_);
  }

  void write_label(std::string_view text, double room, double x, double y, std::string_view how) {
    write("set label {} at {} {}\n", literal(shortened(text, room)), at(x, y), how);
  }

  void write_legend(const Legend& legend, double left, double top) {
    for (const Legend::Entry& entry : legend.entries) {
      const Curve& curve = *entry.curve;
      const double x = left + entry.x;
      const double y = top + entry.y;
      if (curve.mark != Mark::points) {
        write("set arrow from {} to {} nohead {}\n", at(x, y), at(x + sample_width - 8, y),
              curve.mark == Mark::bars || curve.mark == Mark::band ? "lw 8 lc " + colour(curve.look)
                                                                   : stroke(curve));
      }
      if (curve.mark == Mark::points || curve.mark == Mark::marked_line) {
        write("set label '' at {} point {}\n", at(x + sample_width / 2 - 4, y), marker(curve.look));
      }
      write_label(curve.name, legend.width - sample_width, x + sample_width, y, "left");
    }
  }

  void write_panel(const Panel& panel, double cell_left, double cell_top) {
    const double left = cell_left + left_margin_;
    const double right = cell_left + cell_width_ - right_margin;
    const double top = cell_top + title_height;
    const double bottom = top + figure_.plot_height;
    const Scale x(panel, false);
    const Scale y(panel, true);
    write("set margins at screen {:.5f}, at screen {:.5f}, at screen {:.5f}, at screen {:.5f}\n",
          left / figure_width, right / figure_width, 1 - bottom / height_, 1 - top / height_);
    write("{}{}", x.commands('x', right - left), y.commands('y', bottom - top));
    const double room = right - left + 2 * right_margin;
    write_label(panel.title, 0.95 * room, (left + right) / 2, top - 15,
                "center font 'Helvetica Bold,12'");
    write_label(panel.x.label, room, (left + right) / 2, bottom + 37, "center");
    write_label(panel.y.label, bottom - top + 60, cell_left + 12, (top + bottom) / 2,
                "center rotate by 90");
    if (!shared_legend_) {
      write_legend(Legend(panel, cell_width_ - 2.5 * right_margin), cell_left + 2 * right_margin,
                   bottom + x_axis_height);
    }

    // The first plot is empty; it lets a panel without data be drawn.
    plots_ = "plot NaN notitle";
    for (const Curve& curve : panel.curves) add_curve(curve, x, y);
    write("{}\nunset label; unset arrow\n", plots_);
  }

  void add_curve(const Curve& curve, const Scale& x, const Scale& y) {
    std::string points;
    std::string markers;
    // Markers are staggered, so that those of equal curves do not hide each other.
    const double spacing = (x.high() - x.low()) / 6;
    double next_marker = x.low() + spacing * (0.1 + 0.17 * (std::abs(curve.look) % 5));
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
      const double across = x.place(curve.x[i]);
      const double up = y.place(curve.y.at(i));
      const double base = y.place(curve.base.empty() ? 0 : curve.base.at(i));
      if (std::isnan(across + up + base)) {
        if (!points.empty() && !points.ends_with("\n\n")) points += '\n';
        continue;
      }
      const std::string point = fmt::format("{:.10g} {:.10g} {:.10g}\n", across, up, base);
      points += point;
      if (across >= next_marker) markers += point;
      while (across >= next_marker) next_marker += spacing;
    }
    const std::string fill = "lc " + colour(curve.look);
    switch (curve.mark) {
      case Mark::band:
        return add_plot("1:2:3 with filledcurves fs transparent solid 0.18 noborder " + fill,
                        points);
      case Mark::bars:
        return add_plot(
            fmt::format("1:2:($1-{0:e}):($1+{0:e}):3:2 with boxxyerror fs solid 1 noborder {1}",
                        curve.bar_width / 2, fill),
            points);
      case Mark::points:
        return add_plot("1:2 with points " + marker(curve.look), points);
      default:
        add_plot("1:2 with lines " + stroke(curve), points);
        if (curve.mark == Mark::marked_line)
          add_plot("1:2 with points " + marker(curve.look), markers);
    }
  }

  void add_plot(const std::string& style, const std::string& points) {
    if (points.empty()) return;
    const std::string name = fmt::format("$curve{}", ++datablock_count_);
    datablocks_ += fmt::format("{} << END\n{}END\n", name, points);
    plots_ += fmt::format(", {} using {} notitle", name, style);
  }

  const Figure& figure_;
  double cell_width_;
  double row_height_ = 0;
  double left_margin_ = 0;
  double height_ = 0;
  bool shared_legend_ = true;
  std::string script_;
  std::string plots_;
  std::string datablocks_;
  int datablock_count_ = 0;
};

}  // namespace

std::string gnuplot_script(const Figure& figure) { return ScriptWriter(figure).script(); }

}  // namespace emden
