#include "suite/papers/misprints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <map>
#include <numbers>

namespace emden {
namespace {

// The published statistics of one sample.
struct Statistics {
  std::map<std::string, PublishedCell*> cells;

  // The least and the greatest value that round to what is printed. NaN if nothing is.
  [[nodiscard]] double low(const std::string& statistic) const { return end(statistic, -1); }
  [[nodiscard]] double high(const std::string& statistic) const { return end(statistic, 1); }
  [[nodiscard]] double end(const std::string& statistic, double side) const {
    const auto found = cells.find(statistic);
    return found == cells.end()
               ? std::nan("")
               : found->second->number.value + side * found->second->number.rounding;
  }

  // Each rule blames its first cell. But where one cell alone explains several faults, it is that
  // one.
  void check() const {
    struct Fault {
      std::vector<std::string> statistics;
      const char* why;
    };
    std::vector<Fault> faults;
    const auto refuse = [&](bool impossible, std::vector<std::string> statistics, const char* why) {
      if (impossible) faults.push_back({std::move(statistics), why});
    };
    for (const char* other : {"median", "mean", "max"})
      refuse(low("min") > high(other), {"min", other},
             "A minimum cannot exceed the median, the mean or the maximum.");
    for (const char* other : {"median", "mean"})
      refuse(high("max") < low(other), {"max", other},
             "A maximum cannot be below the median or the mean.");
    refuse(high("mean") < low("median") / 2, {"mean", "median"},
           "A mean of magnitudes cannot be below half their median.");
    refuse(high("std") < low("mean") - high("median") || high("std") < low("median") - high("mean"),
           {"std", "mean", "median"}, "A mean and a median never differ by more than the STD.");
    const double range = high("max") - low("min");
    refuse(range >= 0 && low("sir") > range / 2, {"sir", "max", "min"},
           "An SIR cannot exceed half the range from minimum to maximum.");
    refuse(range >= 0 && low("std") > range / std::numbers::sqrt2, {"std", "max", "min"},
           "An STD cannot exceed the range from minimum to maximum, over √2.");
    if (faults.empty()) return;

    for (const std::string& suspect : faults.front().statistics) {
      if (std::ranges::all_of(faults, [&](const Fault& fault) {
            return std::ranges::count(fault.statistics, suspect) > 0;
          })) {
        cells.at(suspect)->misprint = faults.front().why;
        return;
      }
    }
    for (const Fault& fault : faults) cells.at(fault.statistics.front())->misprint = fault.why;
  }
};

}  // namespace

void mark_impossible_cells(std::vector<PublishedCell>& cells) {
  std::map<PublishedCell::SampleKey, Statistics> samples;
  for (PublishedCell& cell : cells) {
    if (cell.misprint.empty() && cell.number.value < 0)
      cell.misprint = "This statistic cannot be negative.";
    if (cell.misprint.empty()) samples[cell.sample()].cells[cell.statistic] = &cell;
  }
  for (const auto& [key, sample] : samples) sample.check();
}

void mark_misprint(const Yaml& entry, const std::vector<PaperProblem>& problems,
                   std::vector<PublishedCell>& cells) {
  entry.allow_keys({"table", "problem", "quantity", "statistic", "x", "from", "to", "why"});
  const std::string why = entry.require("why").text();
  if (entry.entries().size() == 1)
    entry.fail("this misprint does not say which cells it means",
               "Add any of table, problem, quantity, statistic and x.");
  const auto bound = [&](const char* key, double otherwise) {
    const Yaml* value = entry.given(key) != nullptr ? entry.given(key) : entry.given("x");
    return value != nullptr ? value->number() : otherwise;
  };
  const double from = bound("from", -HUGE_VAL);
  const double to = bound("to", HUGE_VAL);
  const Yaml* table = entry.given("table");
  const Yaml* problem = entry.given("problem");
  const Yaml* quantity = entry.given("quantity");
  const Yaml* statistic = entry.given("statistic");
  const std::size_t index = problem != nullptr ? find_problem(problems, problem->located()) : 0;
  bool found = false;
  for (PublishedCell& cell : cells) {
    const bool named =
        (table == nullptr || cell.table == table->text()) &&
        (problem == nullptr || cell.problem == index) &&
        (quantity == nullptr || boost::iequals(cell.quantity, quantity->text())) &&
        (statistic == nullptr || cell.statistic == statistic_named(statistic->text())) &&
        (cell.x ? *cell.x >= from && *cell.x <= to : std::isinf(from) && std::isinf(to));
    if (named) cell.misprint = why;
    found |= named;
  }
  if (!found) entry.fail("this misprint names no cell of the paper's tables");
}

}  // namespace emden
