#include "reports/comparison/tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "reports/parts/runs.hpp"
#include "reports/statistics/distributions.hpp"
#include "reports/writing/numbers.hpp"

namespace emden {
namespace {

// Fills both forms of a table at once.
class TableBuilder {
 public:
  explicit TableBuilder(const Reading& reading) : reading_(reading) {}

  void start_row(const Contest& contest) {
    for (Table* table : {&result_.shown, &result_.plain}) {
      table->rows.emplace_back();
      append(*table, "Solver", reading_.solver_label(contest.solver));
    }
  }
  void add(const std::string& heading, const Cell& cell) {
    append(result_.shown, heading, cell);
    append(result_.plain, heading, cell);
  }
  void add(const std::string& heading, double value, Interval interval, Cell (*show)(double)) {
    Cell cell = show(value);
    append(result_.plain, heading, cell);
    append(result_.plain, heading + ", low", show(interval.low));
    append(result_.plain, heading + ", high", show(interval.high));
    if (std::isfinite(value))
      cell.text += fmt::format(" ({}–{})", show(interval.low).text, show(interval.high).text);
    append(result_.shown, heading, cell);
  }
  [[nodiscard]] ProblemTable result() const { return result_; }

 private:
  static void append(Table& table, const std::string& heading, const Cell& cell) {
    if (table.rows.size() == 1) table.header.push_back(heading);
    table.rows.back().push_back(cell);
  }

  const Reading& reading_;
  ProblemTable result_;
};

const std::vector<std::string> statistic_names = {"Min", "Mean", "Median", "SIR", "STD"};

Row statistics(const Sample& sample) {
  return {scientific(sample.min()), scientific(sample.mean()), scientific(sample.median()),
          scientific(sample.sir()), scientific(sample.standard_deviation())};
}

Cell count_cell(std::size_t count) { return fixed(static_cast<double>(count)); }

bool any_cut(const Contest& contest) {
  return std::ranges::any_of(contest.trials, &ComparedRun::cut);
}

const char* effect_size(double a12) {
  const double size = std::max(a12, 1 - a12);
  if (size < 0.64) return size < 0.56 ? "negligible" : "small";
  return size < 0.71 ? "medium" : "large";
}

}  // namespace

ProblemTable error_table(const Reading& reading, const std::vector<Contest>& rivals) {
  TableBuilder table(reading);
  for (const Contest& contest : rivals) {
    table.start_row(contest);
    table.add("Runs", count_cell(contest.trials.size()));
    const Row cells = statistics(contest.errors);
    for (std::size_t i = 0; i < cells.size(); ++i) table.add(statistic_names[i], cells[i]);
    table.add("Max", scientific(contest.errors.max()));
    table.add("Median loss", scientific(sample_of(contest.trials, &ComparedRun::loss).median()));
    table.add("Low loss but wrong", count_cell(contest.deceived(reading.target)));
    table.add("Failed", count_cell(contest.failures()));
  }
  return table.result();
}

ProblemTable success_table(const Reading& reading, const std::vector<Contest>& rivals) {
  TableBuilder table(reading);
  for (const Contest& contest : rivals) {
    std::vector<TargetAttempt> evaluations;
    std::vector<TargetAttempt> seconds;
    for (const ComparedRun& trial : contest.trials) {
      evaluations.push_back(contest.evaluations_to(trial, reading.target));
      seconds.push_back(contest.seconds_to(trial, reading.target));
    }
    const auto add_rate = [&](const std::string& heading, std::size_t count) {
      const std::size_t runs = contest.trials.size();
      table.add(heading, static_cast<double>(count) / static_cast<double>(runs),
                rate_interval(count, runs), percent);
    };
    const Seed seed = Seed{reading.results.study.seed}.derive("bootstrap");
    table.start_row(contest);
    add_rate("Returned", contest.successes(reading.target));
    add_rate("Ever hit", std::ranges::count_if(evaluations, &TargetAttempt::succeeded));
    table.add("ERT, evaluations", expected_running_time(evaluations),
              running_time_interval(evaluations, seed), [](double value) { return fixed(value); });
    table.add(time_heading(reading.results, "ERT, CPU seconds"), expected_running_time(seconds),
              running_time_interval(seconds, seed), rounded);
  }
  return table.result();
}

ProblemTable complexity_table(const Reading& reading, const std::vector<Contest>& rivals) {
  TableBuilder table(reading);
  for (const Contest& contest : rivals) {
    const auto add = [&](const std::string& heading, const Sample& sample) {
      table.add(heading + ", mean", rounded(sample.mean()));
      table.add(heading + ", STD", rounded(sample.standard_deviation()));
    };
    table.start_row(contest);
    add("Iterations",
        any_cut(contest) ? Sample({}) : sample_of(contest.trials, [](const ComparedRun& trial) {
          return trial.record->iterations;
        }));
    add("Evaluations", sample_of(contest.trials, &ComparedRun::evaluations));
    add(time_heading(reading.results, "CPU seconds"),
        sample_of(contest.trials, &ComparedRun::seconds));
  }
  return table.result();
}

Table point_table(const Reading& reading, const Contest& contest) {
  const StudyProblem& problem = reading.results.study.problems[contest.problem];
  Table table{{"Unknown", "x"}};
  table.header.insert(table.header.end(), statistic_names.begin(), statistic_names.end());
  if (any_cut(contest)) return table;
  for (const TrueValues& truth : problem.table) {
    for (const double x : truth.x) {
      const std::size_t point = table.rows.size();
      Row row = statistics(sample_of(contest.trials, [&](const ComparedRun& trial) {
        return std::abs(error_at(*trial.record, point));
      }));
      row.insert(row.begin(), {truth.unknown, Cell(x, fmt::format("{:.6g}", x))});
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

Table duel_table(const Reading& reading, const std::vector<Duel>& duels) {
  Table table{
      {"First", "Second", "Test", "p", "Adjusted p", "A12", "Effect", "Significantly better"}};
  for (const Duel& duel : duels) {
    table.rows.push_back(
        {reading.solver_label(duel.first), reading.solver_label(duel.second),
         duel.pairs > 0 ? "Wilcoxon" : "Mann-Whitney", rounded(duel.p), rounded(duel.adjusted_p),
         fixed(duel.a12, 2), effect_size(duel.a12),
         duel.significant() ? reading.solver_label(duel.first_is_better ? duel.first : duel.second)
                            : "neither"});
  }
  return table;
}

Table duel_matrix(const Reading& reading, const std::vector<Contest>& rivals,
                  const std::vector<Duel>& duels) {
  Table table{{"Solver"}};
  std::map<std::size_t, std::size_t> places;
  for (const Contest& contest : rivals) {
    const std::size_t place = table.rows.size();
    places[contest.solver] = place;
    table.header.push_back(std::to_string(place + 1));
    table.rows.emplace_back(rivals.size() + 1).front() =
        fmt::format("{}. {}", place + 1, reading.solver_label(contest.solver));
  }
  for (const Duel& duel : duels) {
    Cell& cell = table.rows[places[duel.first]][places[duel.second] + 1];
    cell = fixed(duel.a12, 2);
    cell.strong = duel.significant();
  }
  return table;
}

}  // namespace emden
