#include "reports/audit/paper_figures.hpp"

#include <algorithm>
#include <cmath>

#include "reports/common/charts.hpp"
#include "reports/common/runs.hpp"
#include "solvers/models/neurons.hpp"

namespace emden {
namespace {

const RunRecord& best_run(const Experiment& ours) {
  return *std::ranges::min_element(ours.runs(), {}, &RunRecord::max_error);
}

Panel weights_panel(const Experiment& ours, const Paper& /*paper*/) {
  const Neurons weights{std::span(best_run(ours).weights)};
  const std::size_t neurons = weights.count;
  Panel panel{.x = {.label = "neuron"}, .y = {.label = "weight"}};
  constexpr std::array names = {"a (outer)", "w (inner)", "b (bias)"};
  for (int part = 0; part < 3; ++part) {
    Curve bars{.name = names.at(part), .mark = Mark::bars, .look = part, .bar_width = 0.27};
    for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
      bars.x.push_back(static_cast<double>(neuron + 1) + bars.bar_width * (part - 1));
      bars.y.push_back(std::array{weights.a, weights.w, weights.b}.at(part)[neuron]);
    }
    panel.curves.push_back(std::move(bars));
  }
  for (std::size_t neuron = 1; neuron <= neurons; ++neuron)
    panel.x.ticks.emplace_back(neuron, std::to_string(neuron));
  return panel;
}

Panel solution_panel(const Experiment& ours, const Paper& /*paper*/) {
  const auto answer = [&](const RunRecord& run) {
    std::vector<double> values = ours.errors(run);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = ours.exact[i] - values[i];
    return values;
  };
  std::vector<double> mean(ours.x.size());
  for (const RunRecord& run : ours.runs()) {
    const std::vector<double> values = answer(run);
    for (std::size_t i = 0; i < mean.size(); ++i)
      mean[i] += values[i] / static_cast<double>(ours.runs().size());
  }
  const RunRecord& worst = *std::ranges::max_element(ours.runs(), {}, &RunRecord::max_error);
  return {.x = {.label = "x"},
          .y = {.label = "y"},
          .curves = {{"exact", ours.x, ours.exact, Mark::line, black_look},
                     {"best run", ours.x, answer(best_run(ours)), Mark::points, 0},
                     {"mean of the runs", ours.x, mean, Mark::line, 2},
                     {"worst run", ours.x, answer(worst), Mark::line, 1}}};
}

Panel error_panel(const Experiment& ours, const Paper& /*paper*/) {
  std::vector<double> median(ours.x.size());
  for (std::size_t i = 0; i < median.size(); ++i) median[i] = ours.absolute_errors(i).median();
  const auto best =
      values_of(ours.errors(best_run(ours)), [](double error) { return std::abs(error); });
  const auto published = [&](const char* column) {
    return values_of(ours.published, [&](const PublishedRow& row) { return row.value(column); });
  };
  return {.x = {.label = "x"},
          .y = {.label = "absolute error", .log = true},
          .curves = {{"our median", ours.x, median, Mark::line, 0},
                     {"published median", ours.x, published("median"), Mark::points, 0},
                     {"our best run", ours.x, best, Mark::line, 1},
                     {"published minimum", ours.x, published("min"), Mark::points, 1}}};
}

Panel indices_panel(const Experiment& ours, const Paper& paper) {
  Panel panel{.x = {.low = -0.5, .high = static_cast<double>(paper.indices.size()) - 0.5},
              .y = {.label = "value over the runs", .log = true},
              .curves = {{.name = "best", .mark = Mark::points, .look = 0},
                         {.name = "mean", .mark = Mark::points, .look = 2},
                         {.name = "worst", .mark = Mark::points, .look = 1}}};
  for (const std::string& name : paper.indices) {
    const auto place = static_cast<double>(panel.x.ticks.size());
    panel.x.ticks.emplace_back(place, name);
    const Sample sample(ours.values(find_index(name)));
    for (Curve& curve : panel.curves) curve.x.push_back(place);
    panel.curves[0].y.push_back(sample.min());
    panel.curves[1].y.push_back(sample.mean());
    panel.curves[2].y.push_back(sample.max());
  }
  return panel;
}

Figure index_figure(const std::vector<Experiment>& ours, const std::string& name) {
  Panel runs{.title = name + " of each run",
             .x = {.label = "run", .low = 0},
             .y = {.label = name, .log = true}};
  std::vector<NamedSample> samples;
  for (const Experiment& experiment : ours) {
    const std::vector<double> values = experiment.values(find_index(name));
    const int look = static_cast<int>(samples.size());
    runs.curves.push_back({experiment.problem, values_of(experiment.runs(), &RunRecord::run),
                           values, Mark::points, look});
    samples.push_back({experiment.problem, Sample(values), look});
  }
  Figure figure{{runs, histogram(samples, name), box_plot(samples, name)}, 3, 190};
  figure.panels[1].title = "Histogram";
  figure.panels[2].title = "Box plot";
  // The legend names the problems, which leaves the boxes more room.
  for (auto& tick : figure.panels[2].y.ticks) tick.second = std::string(1, tick.second.back());
  figure.panels[2].y.label = "problem";
  return figure;
}

}  // namespace

void add_paper_figures(Page& page, const Paper& paper, std::vector<Experiment> ours) {
  std::erase_if(ours, [](const Experiment& experiment) { return experiment.runs().empty(); });
  if (ours.empty()) return;
  const auto add = [&](std::string_view name, std::string_view caption, Figure figure) {
    page.say("{}", caption);
    page.figure(fmt::format("paper-{}-{}", paper.number, name),
                fmt::format("Paper {}, {}", paper.number, name), std::move(figure));
  };
  const auto side_by_side = [&](Panel (*draw)(const Experiment&, const Paper&)) {
    Figure figure{{}, 3, 210};
    for (const Experiment& experiment : ours) {
      figure.panels.push_back(draw(experiment, paper));
      figure.panels.back().title = experiment.problem;
    }
    return figure;
  };
  page.heading(3, "Figures");
  add("errors", "Absolute errors. The best run is the one whose largest error is least.",
      side_by_side(error_panel));
  add("solutions", "Our solutions over the exact one.", side_by_side(solution_panel));
  add("weights", "The best run's weights.", side_by_side(weights_panel));
  add("indices",
      "The indices, where e is the exact value less the approximate one at the table's points.",
      side_by_side(indices_panel));
  for (const std::string& name : paper.indices) {
    add("runs-" + name, fmt::format("{} is {}.", name, find_index(name).definition),
        index_figure(ours, name));
  }
}

}  // namespace emden
