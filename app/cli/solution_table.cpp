#include "app/cli/solution_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "reports/render/numbers.hpp"
#include "suite/solve/solution_view.hpp"

namespace emden {
namespace {

double largest_of(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) largest = std::fmax(largest, std::abs(value));
  return largest;
}

// At least `least`, and enough to tell the points apart.
int digits_for(std::span<const double> points, int least) {
  std::vector<double> sorted(points.begin(), points.end());
  std::ranges::sort(sorted);
  for (std::size_t i = 1; i < sorted.size(); ++i)
    while (least < 17 && sorted[i - 1] < sorted[i] &&
           fmt::format("{:.{}g}", sorted[i - 1], least) == fmt::format("{:.{}g}", sorted[i], least))
      ++least;
  return least;
}

}  // namespace

SolutionTable::SolutionTable(const Solution& solution, const ErrorBounds& errors,
                             std::span<const double> x, int derivatives, const std::string& suffix)
    : x_(x.begin(), x.end()) {
  const Axis axis = near_field(solution);
  variable_ = axis.variable;
  std::vector<double> everywhere = finite_mesh(solution);
  std::ranges::copy(axis.even_points(23), std::back_inserter(everywhere));
  double largest = 0;
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u)
    largest = std::max(largest, largest_of(solution.evaluate(u, everywhere)));
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u) {
    const double own = largest_of(solution.evaluate(u, everywhere));
    double size = own > 0 ? own : largest > 0 ? largest : 1;
    for (int order = 0; order <= derivatives; ++order, size /= axis.length()) {
      Column& column =
          columns_.emplace_back(Column{solution.unknowns()[u] + std::string(order, '\'') + suffix,
                                       values_within(solution, u, x, order),
                                       {},
                                       size});
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double error =
            column.errors.emplace_back(errors.empty() ? 0 : errors.at(u, order, x[i]));
        if (std::abs(column.values[i]) > 4 * error)
          column.size = std::max(column.size, std::abs(column.values[i]));
      }
    }
  }
}

SolutionTable::SolutionTable(const Solution& solution, const ErrorBounds& errors, int unknown,
                             std::span<const double> x, std::span<const double> times)
    : width_(14),
      remedy_("Solving again with that time in --times"),
      variable_(solution.domain().axes[0].variable),
      x_(x.begin(), x.end()) {
  const Domain domain = solution.domain();
  double size = 0;
  for (const double t : domain.axes[1].even_points(11)) {
    std::vector<double> everywhere = solution.joints(t);
    std::ranges::copy(domain.axes[0].even_points(23), std::back_inserter(everywhere));
    size = std::max(size, largest_of(solution.evaluate(unknown, everywhere,
                                                       std::vector(everywhere.size(), t))));
  }
  const int digits = digits_for(times, 7);
  for (const double t : times) {
    std::vector<double> values = solution.evaluate(unknown, x, std::vector(x.size(), t));
    const double own = std::max(size, largest_of(values));
    columns_.push_back(
        {fmt::format("{} = {:.{}g}", domain.axes[1].variable, t, digits), std::move(values),
         std::vector(x.size(), errors.empty() ? 0 : errors.at(unknown, 0, t)), own > 0 ? own : 1});
  }
}

void SolutionTable::append(const SolutionTable& other) {
  columns_.insert(columns_.end(), other.columns_.begin(), other.columns_.end());
}

// Cells share their last place where their errors are alike, so that a column reads evenly.
std::vector<std::string> SolutionTable::Column::cells() const {
  std::vector<double> sorted;
  double largest = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (is_unknown(row) || !std::isfinite(values[row])) continue;
    sorted.push_back(errors[row]);
    largest = std::max(largest, std::abs(values[row]));
  }
  std::ranges::sort(sorted);
  const double shared =
      sorted.empty() ? 0 : std::min(sorted.back(), 100 * sorted[sorted.size() / 2]);
  const bool is_fixed = largest < 1e7 && (largest > 1e-3 || largest < 2 * shared || largest == 0);
  std::vector<std::string> texts;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!std::isfinite(values[row]) || is_unknown(row)) {
      texts.emplace_back(std::isnan(values[row]) ? "-" : "?");
    } else {
      texts.push_back(to_digits(
          values[row], std::max({errors[row], shared, 3e-12 * (largest > 0 ? largest : size)}),
          is_fixed));
    }
  }
  return texts;
}

std::string SolutionTable::text() const {
  std::string text = fmt::format("{:>14}", printable(variable_));
  std::vector<std::vector<std::string>> cells;
  bool has_unknown = false;
  for (const Column& column : columns_) {
    text += fmt::format(" {:>{}}", printable(column.name), width_);
    has_unknown |= std::ranges::count(cells.emplace_back(column.cells()), "?") > 0;
  }
  const int digits = digits_for(x_, 8);
  for (std::size_t row = 0; row < x_.size(); ++row) {
    text += fmt::format("\n{:14.{}g}", x_[row], digits);
    for (const std::vector<std::string>& column : cells)
      text += fmt::format(" {:>{}}", column[row], width_);
  }
  return text +
         (has_unknown
              ? fmt::format(
                    "\nA ? has no digit that its error estimate supports. {} may give some.\n",
                    remedy_)
              : "\n");
}

Table SolutionTable::data() const {
  Table table{{variable_}};
  for (const double point : x_) table.rows.push_back({point});
  for (const Column& column : columns_) {
    table.header.push_back(column.name);
    for (std::size_t row = 0; row < x_.size(); ++row) {
      const double value = column.values[row];
      table.rows[row].emplace_back(column.is_unknown(row)                     ? std::nan("")
                                   : std::abs(value) < column.errors[row] / 2 ? 0
                                                                              : value);
    }
  }
  return table;
}

Table field_data(const Solution& solution, const ErrorBounds& errors, std::span<const double> x,
                 std::span<const double> times) {
  const Domain domain = solution.domain();
  Table table{{domain.axes[0].variable, domain.axes[1].variable}};
  for (const double t : times)
    for (const double place : x) table.rows.push_back({place, t});
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u) {
    table.header.push_back(solution.unknowns()[u]);
    const Table own = SolutionTable(solution, errors, u, x, times).data();
    for (std::size_t row = 0; row < table.rows.size(); ++row)
      table.rows[row].push_back(own.rows[row % x.size()][1 + row / x.size()]);
  }
  return table;
}

}  // namespace emden
