#include "suite/cli/solution_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "reports/writing/figure.hpp"
#include "reports/writing/table.hpp"
#include "suite/core/files.hpp"
#include "suite/problem/declarations.hpp"
#include "suite/run/settings.hpp"
#include "suite/solve/solve.hpp"

namespace emden {
namespace {

// One column for x, then each unknown and its derivatives.
Table tabulate(const Solution& solution, const std::vector<double>& x, int derivatives) {
  Table table{{solution.variable}};
  for (const double point : x) table.rows.push_back({point});
  for (int u = 0; u < std::ssize(solution.unknowns); ++u) {
    for (int order = 0; order <= derivatives; ++order) {
      table.header.push_back(solution.unknowns[u] + std::string(order, '\''));
      auto row = table.rows.begin();
      for (const double value : solution.evaluate(u, x, order)) (row++)->emplace_back(value);
    }
  }
  return table;
}

Figure plot_of(const Solution& solution, int derivatives, const std::string& title) {
  // Each piece gets points of its own, so that thin layers show.
  std::vector<double> x = even_grid(solution, 401);
  const int each = std::clamp(8000 / static_cast<int>(solution.pieces[0].size()), 1, 16);
  for (const Piece& piece : solution.pieces[0])
    for (int i = 0; i < each; ++i)
      x.push_back(std::lerp(piece.left, piece.right, (i + 0.5) / each));
  std::ranges::sort(x);
  Figure figure{.plot_height = derivatives == 0 ? 340 : 220};
  for (int order = 0; order <= derivatives; ++order) {
    Panel& panel = figure.panels.emplace_back(
        Panel{.title = order == 0 ? title : "",
              .x = {.label = solution.variable, .low = x.front(), .high = x.back()}});
    for (int u = 0; u < std::ssize(solution.unknowns); ++u) {
      const std::string name = solution.unknowns[u] + std::string(order, '\'');
      panel.y.label = solution.unknowns.size() == 1 ? name
                      : order == 0                  ? "value"
                                                    : fmt::format("derivative {}", order);
      panel.curves.push_back({.name = solution.unknowns.size() == 1 ? "" : solution.unknowns[u],
                              .x = x,
                              .y = solution.evaluate(u, x, order),
                              .look = u});
    }
  }
  return figure;
}

}  // namespace

SolutionOutput::SolutionOutput(Arguments& arguments) {
  arguments.texts("--at", at_, "X,X,...",
                  "The points at which to give the solution; pi/2 is allowed");
  arguments.integer("--samples", samples_, 2, 1'000'000,
                    "Give it at this many even points: 11, or 201 in CSV, by default");
  arguments.integer("--derivatives", derivatives_, 0, most_order,
                    "Also give its derivatives up to this order");
  arguments.text("--csv", csv_, "FILE", "Write the table as CSV");
  arguments.text("--plot", plot_, "FILE", "Draw the solution as SVG");
}

void SolutionOutput::check(double left, double right, const std::filesystem::path& input,
                           const std::string& saved_to) {
  if (samples_ && !at_.empty()) throw InputError("give --at or --samples, not both");
  for (const std::string& list : at_) {
    for (const std::string& item : split_list(list)) {
      const double x = read_number({item,
                                    [&](std::size_t) {
                                      return Position{"--at " + item, 0, 0, ""};
                                    }},
                                   {});
      if (std::abs(x - std::clamp(x, left, right)) > 1e-9 * (right - left))
        throw InputError(fmt::format("--at {} is outside the domain [{}, {}]", item, left, right));
      x_.push_back(x);
    }
  }
  std::set<std::filesystem::path> files{weakly_canonical(absolute(input))};
  for (const std::string& file : {csv_, plot_, saved_to}) {
    if (!file.empty() && !files.insert(weakly_canonical(std::filesystem::absolute(file))).second)
      throw InputError(fmt::format("'{}' is the input, or is named for two outputs", file),
                       "Choose another name.");
  }
  if (!plot_.empty() && !plot_.ends_with(".svg"))
    throw InputError("the plot is written as SVG", "End its name in .svg.");
}

std::vector<double> SolutionOutput::points(const Solution& solution, int count) const {
  return at_.empty() ? even_grid(solution, samples_.value_or(count)) : x_;
}

void SolutionOutput::print_table(const Solution& solution) const {
  const Table table = tabulate(solution, points(solution, 11), derivatives_);
  for (std::size_t i = 0; i < table.header.size(); ++i)
    fmt::print("{:>{}}", printable(table.header[i]), i == 0 ? 14 : 19);
  fmt::print("\n");
  for (const Row& row : table.rows) {
    fmt::print("{:14.8g}", *row[0].number);
    for (std::size_t i = 1; i < row.size(); ++i)
      fmt::print("{:>19}",
                 std::isnan(*row[i].number) ? "-" : fmt::format("{:.10g}", *row[i].number));
    fmt::print("\n");
  }
}

void SolutionOutput::write_files(const Solution& solution, const std::string& title) const {
  if (!csv_.empty())
    write_named_file(csv_, to_csv(tabulate(solution, points(solution, 201), derivatives_)));
  if (plot_.empty()) return;
  try {
    write_named_file(plot_, to_svg(plot_of(solution, derivatives_, title)));
  } catch (const FigureError& error) {
    throw InputError(fmt::format("{} was not drawn: {}", plot_, error.what()));
  }
}

void write_then_print(const std::function<void()>& write, const std::function<void()>& print) {
  try {
    write();
  } catch (const InputError&) {
    print();
    throw;
  }
  print();
}

}  // namespace emden
