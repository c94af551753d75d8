#include "reports/audit/cells.hpp"

#include "reports/common/runs.hpp"
#include "reports/statistics/resampling.hpp"

namespace emden {
namespace {

// Our runs' values of one quantity, and the studies that they make plausible.
class Evidence {
 public:
  explicit Evidence(Sample sample) : sample_(std::move(sample)) {
    if (!sample_.sorted().empty()) studies_ = simulate_studies(sample_, published_runs, Seed{1});
  }

  [[nodiscard]] JudgedCell judge(JudgedCell cell, const PublishedRow& row, const std::string& key,
                                 Statistic statistic, bool misprinted) const {
    cell.printed = row.printed.at(key);
    cell.published = row.value(key);
    cell.ours = (sample_.*statistic)();
    cell.plausible = prediction_interval(studies_, statistic);
    if (misprinted) {
      cell.agreement = Agreement::misprinted;
    } else if (cell.published > cell.plausible.high) {
      cell.agreement = Agreement::better;
    } else if (cell.published < cell.plausible.low) {
      cell.agreement = Agreement::worse;
    } else if (!studies_.empty()) {
      cell.agreement = Agreement::agrees;
    }
    return cell;
  }

 private:
  Sample sample_;
  std::vector<Sample> studies_;
};

// The errata in the report give the reasons. None depends on our runs.
bool is_misprinted(const std::string& problem, const PublishedRow& row, const std::string& key) {
  if (key == "std") return std::abs(row.value("mean") - row.value("median")) > row.value("std");
  return problem == "ho-nsdm-3" &&
         ((key == "mean" && row.value("x") >= 0.5) || (key == "sir" && row.value("x") >= 0.4));
}

void add_errors(std::vector<JudgedCell>& cells, const Paper& paper, int table,
                const Experiment& ours) {
  for (std::size_t i = 0; i < ours.published.size(); ++i) {
    const PublishedRow& row = ours.published[i];
    const Evidence evidence(ours.absolute_errors(i));
    for (const ErrorColumn& column : paper.columns) {
      cells.push_back(evidence.judge(
          {paper.number, table, ours.problem, ours.x[i], column.heading, column.plural, {}}, row,
          column.key, column.statistic, is_misprinted(ours.problem, row, column.key)));
    }
  }
}

void add_complexity(std::vector<JudgedCell>& cells, const Experiment& ours) {
  const PublishedRow row = published_rows("higher-order-table3", ours.problem).at(0);
  const auto add = [&](const std::string& name, const std::string& key, Sample sample,
                       bool swapped) {
    const Evidence evidence(std::move(sample));
    JudgedCell cell{1, 3, ours.problem, std::nan(""), name + ", mean", "evaluation counts", {}};
    cells.push_back(evidence.judge(cell, row, key + "_mean", &Sample::mean, swapped));
    cell.column = name + ", STD";
    cells.push_back(evidence.judge(cell, row, key + "_std", &Sample::standard_deviation, swapped));
  };
  // Each of the two swapped columns is set beside what it really holds.
  add("Iterations", "time", sample_of(ours.runs(), &RunRecord::iterations), true);
  add("Seconds", "iterations",
      sample_of(ours.runs(), [](const RunRecord& run) { return run.timing.cpu_seconds; }), true);
  add("Evaluations", "evaluations", sample_of(ours.runs(), &RunRecord::evaluations), false);
}

void add_global_indices(std::vector<JudgedCell>& cells, const Experiment& ours) {
  const PublishedRow row = published_rows("pantograph-table4", ours.problem).at(0);
  const auto add = [&](const std::string& name, const std::string& key) {
    const Evidence evidence{Sample(ours.values(find_index(name)))};
    JudgedCell cell{2, 4, ours.problem, std::nan(""), name + ", min", "SIRs of the global indices",
                    {}};
    cells.push_back(evidence.judge(cell, row, key + "_min", &Sample::min, true));
    cell.column = name + ", SIR";
    cells.push_back(evidence.judge(cell, row, key + "_sir", &Sample::sir, false));
  };
  add("Fitness", "fitness");
  add("EVAF", "evaf");
  add("MSE", "mse");
}

}  // namespace

std::vector<JudgedCell> judge_cells(const Paper& paper, const std::vector<Experiment>& ours) {
  std::vector<JudgedCell> cells;
  for (std::size_t i = 0; i < ours.size(); ++i)
    add_errors(cells, paper, paper.error_tables.at(i), ours[i]);
  for (const Experiment& experiment : ours) {
    (paper.number == 1 ? add_complexity : add_global_indices)(cells, experiment);
  }
  return cells;
}

std::string to_text(Agreement agreement) {
  constexpr std::array names = {"agrees", "better", "worse", "misprinted", "no runs"};
  return names.at(static_cast<std::size_t>(agreement));
}

}  // namespace emden
