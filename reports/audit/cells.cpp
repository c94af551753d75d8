#include "reports/audit/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "reports/common/runs.hpp"
#include "reports/outputs/statistic_columns.hpp"
#include "reports/render/numbers.hpp"
#include "reports/statistics/resampling.hpp"

namespace emden {
namespace {

const StatisticColumn& column_of(const PublishedCell& cell) {
  return *std::ranges::find(statistic_columns, cell.statistic, &StatisticColumn::key);
}

// Our runs' values of the quantity that a cell is a statistic of.
Sample sample_for(const PublishedCell& cell, const Experiment& ours) {
  if (cell.x) return ours.absolute_errors(std::ranges::find(ours.x(), *cell.x) - ours.x().begin());
  if (const Index* index = find_index(cell.quantity)) return Sample(ours.values(*index));
  return sample_of(ours.runs(), [&](const RunRecord& run) {
    const auto count = [&](const auto& part) {
      return static_cast<double>(cell.quantity == "iterations" ? part.iterations
                                                               : part.evaluations);
    };
    if (cell.quantity == "seconds") return run.timing.cpu_seconds;
    if (!cell.step) return count(run);
    return *cell.step < run.stages.size() ? count(run.stages[*cell.step]) : 0.0;
  });
}

// A score must be finite, also where a run has failed or is exact.
double decades(double value) { return std::log10(std::clamp(value, 1e-40, 1e40)); }

// A sample of ours, and the studies of the paper's size that it makes plausible.
class Evidence {
 public:
  Evidence(Sample sample, int runs) : sample_(std::move(sample)) {
    if (!sample_.sorted().empty()) studies_ = simulate_studies(sample_, runs, Seed{1});
  }

  [[nodiscard]] bool rests_on(const Sample& sample) const {
    return std::ranges::equal(sample.sorted(), sample_.sorted());
  }

  [[nodiscard]] JudgedCell judge(const PublishedCell& published) const {
    const Statistic statistic = column_of(published).of;
    const Sample forecasts = statistic_over(studies_, statistic);
    JudgedCell cell{&published, (sample_.*statistic)(), central_95(forecasts)};
    const double printed = published.number.value;
    const double rounding = published.number.rounding;
    if (!published.misprint.empty()) {
      cell.agreement = Agreement::misprinted;
    } else if (published.quantity == "seconds") {
      cell.agreement = Agreement::not_judged;  // they measure the computer
    } else if (printed - rounding > cell.plausible.high) {
      cell.agreement = Agreement::better;
    } else if (printed + rounding < cell.plausible.low) {
      cell.agreement = Agreement::worse;
    } else if (!studies_.empty()) {
      // A printed 0 may have lost its decimals, and so does not say how small the figure was.
      cell.agreement =
          printed == 0 && cell.plausible.low > 0 ? Agreement::not_judged : Agreement::agrees;
    }
    if (cell.agreement <= Agreement::worse && printed > 0) {
      const Sample logarithms = sample_of(forecasts.sorted(), decades);
      cell.offset = logarithms.median() - decades(printed);
      cell.score = ranked_probability_score(logarithms, decades(printed));
    }
    return cell;
  }

 private:
  Sample sample_;
  std::vector<Sample> studies_;
};

}  // namespace

std::string to_text(Agreement agreement) {
  constexpr std::array names = {"agrees", "better", "worse", "misprinted", "not judged", "no runs"};
  return names.at(static_cast<std::size_t>(agreement));
}

std::string JudgedCell::column(const Paper& paper) const {
  const StatisticColumn& statistic = column_of(*published);
  if (is_error()) return statistic.heading;
  std::string name =
      is_cost() ? published->quantity : std::string(find_index(published->quantity)->name);
  name[0] = static_cast<char>(std::toupper(name[0]));
  if (published->step) name += fmt::format(" ({})", paper.method.steps[*published->step]);
  const bool is_acronym = statistic.key == "sir" || statistic.key == "std";
  return fmt::format("{}, {}", name, is_acronym ? statistic.heading : statistic.key);
}

std::string JudgedCell::kind() const {
  if (is_error()) return column_of(*published).plural;
  return is_cost() ? "counts of " + published->quantity : "indices";
}

std::vector<JudgedCell> judge_cells(const Paper& paper, std::span<const Experiment> ours) {
  std::vector<JudgedCell> cells;
  std::optional<Evidence> evidence;
  for (const PublishedCell& cell : paper.cells) {
    const auto experiment = std::ranges::find_if(ours, [&](const Experiment& one) {
      return one.entry().label == paper.problems[cell.problem].label &&
             (one.unknown() == cell.unknown || cell.is_cost());
    });
    Sample sample = experiment == ours.end() ? Sample({}) : sample_for(cell, *experiment);
    // The cells of a row share their sample.
    if (!evidence || !evidence->rests_on(sample)) evidence.emplace(std::move(sample), paper.runs);
    cells.push_back(evidence->judge(cell));
  }
  return cells;
}

Tally::Tally(std::span<const JudgedCell> cells, const CellFilter& counts) {
  for (const JudgedCell& cell : cells) {
    if (!counts(cell)) continue;
    ++counts_.at(static_cast<std::size_t>(cell.agreement));
    if (std::isnan(cell.score)) continue;
    offsets_.push_back(cell.offset);
    scores_.push_back(cell.score);
  }
}

int Tally::judged() const {
  return (*this)[Agreement::agrees] + (*this)[Agreement::better] + (*this)[Agreement::worse];
}

double Tally::share_agreeing() const {
  return judged() == 0 ? std::nan("") : 1.0 * (*this)[Agreement::agrees] / judged();
}

double Tally::typical_factor() const {
  return std::pow(10, sample_of(offsets_, [](double offset) { return std::abs(offset); }).median());
}

std::string Tally::agreeing() const {
  if (judged() == 0) return "–";
  return fmt::format("{} of {} ({})", (*this)[Agreement::agrees], judged(),
                     percent(share_agreeing()).text);
}

}  // namespace emden
