#include "app/cli/solution_output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/solution_plot.hpp"
#include "app/cli/solution_table.hpp"
#include "app/cli/typed_values.hpp"
#include "core/label.hpp"
#include "reports/render/table.hpp"

namespace emden {
namespace {

std::vector<double> read_list(const std::string& option, const std::vector<std::string>& lists,
                              const Axis& axis, const SolutionOutput::Parameters& parameters) {
  std::vector<double> points;
  for (const std::string& list : lists) {
    for (const std::string& item : split_list(list)) {
      const std::string typed = fmt::format("{} {}", option, item);
      points.push_back(typed_number(item, typed, parameters));
      if (!axis.contains(points.back()))
        throw InputError(
            fmt::format("{} is outside the domain [{}, {}]", typed, axis.left, axis.right));
    }
  }
  return points;
}

}  // namespace

SolutionOutput::SolutionOutput(Arguments& arguments) {
  arguments.texts("--at", at_, "X,X,...",
                  "The points at which to give the solution; pi/2 and parameters are allowed");
  arguments.texts("--times", times_, "T,T,...",
                  "For an evolution equation, the times: 6 even ones, or 51 in CSV, by default");
  arguments.integer("--samples", samples_, 2, 1'000'000,
                    "Give it at this many even points: 11, or 201 in CSV, by default");
  arguments.integer("--derivatives", derivatives_, 0, max_order,
                    "Also give its derivatives up to this order");
  arguments.text("--csv", csv_, "FILE", "Write the table as CSV; - is standard output");
  arguments.text("--plot", plot_, "FILE", "Draw the solution as SVG");
}

void SolutionOutput::read_points(const Domain& domain, const Parameters& parameters) {
  if (samples_ && !at_.empty()) throw InputError("give --at or --samples, not both");
  x_ = read_list("--at", at_, domain.axes[0], parameters);
  if (domain.axes.size() == 1) {
    if (times_.empty()) return;
    throw InputError("--times is for an equation in two variables, and this has one", "Use --at.");
  }
  if (derivatives_ > 0)
    throw InputError(
        "emden estimates no errors for the derivatives of an evolution equation",
        "Make the derivative an unknown of its own: add 'q = u_x' and 'unknowns: [u, q]'.");
  time_ = domain.axes[1];
  t_ = read_list("--times", times_, *time_, parameters);
  if (times(csv_times).size() * std::max<std::size_t>(x_.size(), samples_.value_or(0)) > 10'000'000)
    throw InputError("a table may have at most 10,000,000 points", "Ask for fewer.");
}

std::vector<double> SolutionOutput::times(int count) const {
  return time_ && times_.empty() ? time_->even_points(count) : t_;
}

void SolutionOutput::check_files(const std::filesystem::path& input,
                                 std::vector<std::string> others) {
  others.insert(others.end(), {csv_, plot_});
  require_distinct_files(input, std::move(others));
  require_svg(plot_);
}

std::vector<double> SolutionOutput::points(std::span<const Judged> answers, int count) const {
  return at_.empty() ? shown_axis(answers).even_points(samples_.value_or(count)) : x_;
}

SolutionTable SolutionOutput::table_of(std::span<const Judged> answers, int count) const {
  const std::vector<double> x = points(answers, count);
  SolutionTable table(answers[0].solution, answers[0].errors, x, derivatives_,
                      answers.size() > 1 ? " 1" : "");
  for (std::size_t k = 1; k < answers.size(); ++k)
    table.append(
        {answers[k].solution, answers[k].errors, x, derivatives_, fmt::format(" {}", k + 1)});
  return table;
}

std::string SolutionOutput::table_text(std::span<const Judged> answers) const {
  if (!time_) return table_of(answers, 11).text();
  const Solution& solution = answers[0].solution;
  std::string text;
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u)
    text += fmt::format(
        "{}{} at\n{}", u > 0 ? "\n" : "", printable(solution.unknowns()[u]),
        SolutionTable(solution, answers[0].errors, u, points(answers, 11), times()).text());
  return text;
}

void SolutionOutput::deliver(std::span<const Judged> answers, std::span<const Observation> data,
                             const std::string& title, std::vector<OutputFile> files,
                             const std::string& text) const {
  const Solution& solution = answers[0].solution;
  files.push_back({csv_, [&] {
                     return to_csv(time_ ? field_data(solution, answers[0].errors,
                                                      points(answers, 201), times(csv_times))
                                         : table_of(answers, 201).data());
                   }});
  files.push_back({plot_, [&] {
                     return to_svg(time_ ? plot_of(solution, times(), title)
                                   : answers.size() > 1
                                       ? plot_of_modes(answers, title)
                                       : plot_of(solution, derivatives_, data, title));
                   }});
  deliver_files(files, text);
}

}  // namespace emden
