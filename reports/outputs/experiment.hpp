#pragma once

#include <span>
#include <string>
#include <vector>

#include "reports/statistics/sample.hpp"
#include "suite/run/runner.hpp"
#include "suite/scoring/indices.hpp"
#include "suite/store/results.hpp"

namespace emden {

/// One solver's runs on one problem, as the papers read them: one unknown, at a few points.
class Experiment {
 public:
  /// Evaluates the stored answers at `points`, or at the study's 21 if there are none. `runner` is
  /// that of `results.study`, and both must outlive this.
  Experiment(const Results& results, const Runner& runner, std::size_t series, int unknown,
             std::vector<double> points = {});

  /// The problem's label, and the unknown if it has several.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] const StudyProblem& entry() const;
  [[nodiscard]] const Problem& problem() const { return runner_->problem(series_); }
  [[nodiscard]] std::size_t series() const { return series_; }
  [[nodiscard]] int unknown() const { return unknown_; }
  [[nodiscard]] const std::vector<RunRecord>& runs() const { return results_->runs[series_]; }
  [[nodiscard]] const std::vector<double>& x() const { return x_; }
  [[nodiscard]] const std::vector<double>& exact() const { return exact_; }

  /// True value minus answer at each point; infinite where the run has no finite answer.
  [[nodiscard]] const std::vector<double>& errors(std::size_t run) const { return errors_[run]; }
  [[nodiscard]] Sample absolute_errors(std::size_t point) const;
  /// The index of each run in turn; infinite for one without an answer.
  [[nodiscard]] std::vector<double> values(const Index& index) const;

  /// The runs whose largest error is least and greatest. There must be one.
  [[nodiscard]] std::size_t best_run() const;
  [[nodiscard]] std::size_t worst_run() const;
  /// This unknown's weights in the best run. Empty unless it is a network of the papers' form.
  [[nodiscard]] std::vector<double> best_weights() const;

  [[nodiscard]] Experiment at_study_points() const {
    return {*results_, *runner_, series_, unknown_};
  }

 private:
  const Results* results_;
  const Runner* runner_;
  std::size_t series_;
  int unknown_;
  std::vector<double> x_;
  std::vector<double> exact_;
  std::vector<std::vector<double>> errors_;
};

/// The unknowns of a series' problem whose true values the study has.
[[nodiscard]] std::vector<int> scored_unknowns(const Study& study, const Runner& runner,
                                               std::size_t series);

}  // namespace emden
