#include "reports/outputs/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "reports/common/runs.hpp"
#include "solvers/models/neurons.hpp"

namespace emden {

Experiment::Experiment(const Results& results, const Runner& runner, std::size_t series,
                       int unknown, std::vector<double> points)
    : results_(&results),
      runner_(&runner),
      series_(series),
      unknown_(unknown),
      x_(std::move(points)) {
  const Reference& reference = entry().reference;
  const auto tabulated =
      std::ranges::find(reference.table, problem().unknowns.at(unknown), &TrueValues::unknown);
  if (x_.empty() && tabulated != reference.table.end()) x_ = tabulated->x;
  const auto truth = true_values_at(problem(), reference, unknown, x_);
  if (!truth) throw InputError(fmt::format("the stored study lacks true values of '{}'", name()));
  exact_ = truth->samples().front().values;
  for (const RunRecord& run : runs()) {
    errors_.push_back(run.failed() ? std::vector(x_.size(), no_answer)
                                   : truth->errors(runner.answer(series, run)).at_points.front());
  }
}

std::string Experiment::name() const {
  const std::vector<std::string>& unknowns = problem().unknowns;
  return unknowns.size() == 1 ? entry().label : entry().label + ", " + unknowns[unknown_];
}

const StudyProblem& Experiment::entry() const {
  return results_->study.problems[results_->study.series[series_].problem];
}

Sample Experiment::absolute_errors(std::size_t point) const {
  return sample_of(errors_, [&](const std::vector<double>& run) { return std::abs(run[point]); });
}

std::vector<double> Experiment::values(const Index& index) const {
  std::vector<double> values;
  for (std::size_t run = 0; run < errors_.size(); ++run) {
    const double value = index.of({runs()[run].loss, exact_, errors_[run]});
    values.push_back(std::isnan(value) ? no_answer : value);
  }
  return values;
}

std::size_t Experiment::best_run() const {
  return std::ranges::min_element(runs(), {}, &RunRecord::max_error) - runs().begin();
}

std::size_t Experiment::worst_run() const {
  return std::ranges::max_element(runs(), {}, &RunRecord::max_error) - runs().begin();
}

std::vector<double> Experiment::best_weights() const {
  const RunRecord& best = runs()[best_run()];
  if (best.failed()) return {};
  const Solution answer = runner_->answer(series_, best);
  if (!answer.in_papers_form()) return {};
  const std::size_t neurons = best.weights.size() / weights_in(1) / answer.unknowns().size();
  const std::span own = network_of(std::span(best.weights), neurons, unknown_);
  return {own.begin(), own.end()};
}

std::vector<int> scored_unknowns(const Study& study, const Runner& runner, std::size_t series) {
  const std::vector<std::string>& names = runner.problem(series).unknowns;
  std::vector<int> unknowns;
  for (const TrueValues& one : study.problems[study.series[series].problem].reference.table)
    unknowns.push_back(static_cast<int>(std::ranges::find(names, one.unknown) - names.begin()));
  return unknowns;
}

}  // namespace emden
