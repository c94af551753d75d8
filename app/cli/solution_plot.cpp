#include "app/cli/solution_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "suite/scoring/scored_points.hpp"
#include "suite/solve/solution_view.hpp"

namespace emden {
namespace {

// Each piece gets points of its own, so that thin layers show.
std::vector<double> drawn_points(const Axis& axis, const std::vector<double>& mesh) {
  std::vector<double> x = axis.even_points(401);
  const int each = std::clamp(8000 / static_cast<int>(mesh.size() - 1), 1, 16);
  for (std::size_t piece = 1; piece < mesh.size(); ++piece)
    for (int i = 0; i < each; ++i)
      x.push_back(std::lerp(mesh[piece - 1], mesh[piece], (i + 0.5) / each));
  std::erase_if(x, [&](double point) { return !axis.contains(point); });
  std::ranges::sort(x);
  return x;
}

}  // namespace

Axis shown_axis(std::span<const Judged> answers) {
  Axis axis = near_field(answers[0].solution);
  for (const Judged& other : answers.subspan(1)) {
    const Axis own = near_field(other.solution);
    axis = {axis.variable, std::min(axis.left, own.left), std::max(axis.right, own.right)};
  }
  return axis;
}

Figure plot_of_modes(std::span<const Judged> modes, const std::string& title) {
  const Axis axis = shown_axis(modes);
  const std::vector<std::string>& unknowns = modes[0].solution.unknowns();
  const std::vector<double> x = drawn_points(axis, finite_mesh(modes.back().solution));
  Figure figure{.plot_height = std::clamp(60 * static_cast<int>(modes.size()), 250, 900)};
  for (int u = 0; u < std::ssize(unknowns); ++u) {
    Panel& panel = figure.panels.emplace_back(Panel{
        .title = u == 0 ? title : "",
        .x = whole_of(axis),
        .y = {.label =
                  fmt::format("{} of each mode, at its {}", unknowns[u], modes[0].numbers[0].name),
              .low = 0.4,
              .high = static_cast<double>(modes.size()) + 0.6}});
    for (int k = 1; k <= std::ssize(modes); ++k) {
      std::vector<double> y = modes[k - 1].solution.evaluate(u, x);
      const double size =
          std::abs(std::ranges::max(y, {}, [](double value) { return std::abs(value); }));
      for (double& value : y) value = k + (size > 0 ? 0.45 * value / size : 0);
      panel.curves.push_back({.x = x, .y = std::move(y), .look = 0});
      if ((k - 1) % (1 + modes.size() / 30) == 0)
        panel.y.ticks.emplace_back(k, fmt::format("{:.6g}", modes[k - 1].numbers[0].value));
    }
  }
  return figure;
}

Figure plot_of(const Solution& solution, int derivatives, std::span<const Observation> data,
               const std::string& title) {
  Axis axis = near_field(solution);
  for (const Observation& one : data)
    if (solution.domain().axes[0].contains(one.x))
      axis = {axis.variable, std::min(axis.left, one.x), std::max(axis.right, one.x)};
  const std::vector<double> x = drawn_points(axis, finite_mesh(solution));
  Figure figure{.plot_height = derivatives == 0 ? 340 : 220};
  for (int order = 0; order <= derivatives; ++order) {
    Panel& panel =
        figure.panels.emplace_back(Panel{.title = order == 0 ? title : "", .x = whole_of(axis)});
    for (int u = 0; u < std::ssize(solution.unknowns()); ++u) {
      const std::string name = solution.unknowns()[u] + std::string(order, '\'');
      panel.y.label = solution.unknowns().size() == 1 ? name
                      : order == 0                    ? "value"
                                                      : fmt::format("derivative {}", order);
      panel.curves.push_back({.name = solution.unknowns().size() == 1 ? "" : solution.unknowns()[u],
                              .x = x,
                              .y = solution.evaluate(u, x, order),
                              .look = u});
      Curve points{.name = solution.unknowns().size() == 1 ? "data" : name + ", data",
                   .mark = Mark::points,
                   .look = u};
      for (const Observation& one : data) {
        if (one.unknown != u) continue;
        points.x.push_back(one.x);
        points.y.push_back(one.value);
      }
      if (order == 0 && !points.x.empty()) panel.curves.push_back(std::move(points));
    }
  }
  return figure;
}

Figure plot_of(const Solution& solution, std::span<const double> times, const std::string& title) {
  const Axis axis = solution.domain().axes[0];
  const Axis time = solution.domain().axes[1];
  const std::vector<double> places = axis.even_points(301);
  Figure figure{.columns = 2, .plot_height = 280};
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u) {
    const std::string& name = solution.unknowns()[u];
    ColourMap map{.columns = places.size()};
    for (const double t : time.even_points(281))
      std::ranges::copy(solution.evaluate(u, places, std::vector(places.size(), t)),
                        std::back_inserter(map.values));
    figure.panels.push_back(map_panel(title.empty() ? name : fmt::format("{}: {}", title, name),
                                      solution.domain(), std::move(map)));
    Panel& slices = figure.panels.emplace_back(Panel{.x = whole_of(axis), .y = {.label = name}});
    for (const double t : thinned({times.begin(), times.end()}, distinct_looks)) {
      const std::vector<double> x = drawn_points(axis, solution.joints(t));
      slices.curves.push_back({.name = fmt::format("{} = {:.4g}", time.variable, t),
                               .x = x,
                               .y = solution.evaluate(u, x, std::vector(x.size(), t)),
                               .look = static_cast<int>(slices.curves.size())});
    }
  }
  return figure;
}

}  // namespace emden
