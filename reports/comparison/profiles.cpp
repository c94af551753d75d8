#include "reports/comparison/profiles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "reports/common/charts.hpp"
#include "reports/common/runs.hpp"

namespace emden {
namespace {

constexpr std::size_t solvers_a_panel = 5;

std::vector<double> log_grid(double last, int intervals) {
  std::vector<double> grid(intervals + 1);
  for (int i = 0; i <= intervals; ++i) grid[i] = std::pow(last, static_cast<double>(i) / intervals);
  return grid;
}

// Each solver has a line, and perhaps a band before it.
Figure in_panels(const Panel& frame, std::vector<std::vector<Curve>> solvers) {
  const std::size_t panels = (solvers.size() + solvers_a_panel - 1) / solvers_a_panel;
  Figure figure{std::vector<Panel>(panels, frame), panels > 1 ? 2 : 1, panels > 1 ? 220 : 280};
  for (std::size_t index = 0; index < panels; ++index) {
    const std::size_t first = index * solvers.size() / panels;
    const std::size_t end = (index + 1) * solvers.size() / panels;
    std::vector<Curve>& curves = figure.panels[index].curves;
    for (std::size_t i = 0; i < solvers.size(); ++i) {
      if (i < first || i >= end)
        curves.push_back({"", solvers[i].back().x, solvers[i].back().y, Mark::line, faint_look});
    }
    for (std::size_t i = first; i < end; ++i) {
      for (Curve curve : solvers[i]) {
        curve.look = static_cast<int>(i - first);
        curves.push_back(std::move(curve));
      }
    }
  }
  return figure;
}

// `costs(run_set, trial)` lists what each of a run's goals took, infinite if it was not reached.
template <class Costs>
Profile distribution(const Ranking& ranking, double last, Costs costs) {
  Profile profile{log_grid(std::max(last, 10.0), 150), {}};
  for (const Standing& standing : ranking.standings) {
    std::vector<double> steps(profile.x.size() + 1);
    for (const RunSet* run_set : standing.run_sets) {
      for (const ComparedRun& trial : run_set->trials) {
        const std::vector<double> goals = costs(*run_set, trial);
        const auto count =
            static_cast<double>(goals.size() * run_set->trials.size() * standing.run_sets.size());
        for (const double cost : goals)
          steps[std::ranges::lower_bound(profile.x, cost) - profile.x.begin()] += 1 / count;
      }
    }
    steps.pop_back();
    std::partial_sum(steps.begin(), steps.end(), steps.begin());
    profile.shares.push_back(std::move(steps));
  }
  return profile;
}

double hitting_time(const RunSet& run_set, const ComparedRun& trial, double target) {
  const TargetAttempt attempt = run_set.evaluations_to(trial, target);
  return attempt.succeeded ? std::max(attempt.cost, 1.0) : no_answer;
}

template <class Measure>
double largest(const Ranking& ranking, Measure measure) {
  double most = 0;
  for (const Standing& standing : ranking.standings) {
    for (const RunSet* run_set : standing.run_sets) {
      for (const ComparedRun& trial : run_set->trials) {
        const double value = measure(*run_set, trial);
        if (std::isfinite(value)) most = std::max(most, value);
      }
    }
  }
  return most;
}

}  // namespace

Figure convergence_figure(const ComparisonData& comparison, const Ranking& ranking,
                          std::size_t problem) {
  std::vector<const RunSet*> drawn;
  double last = 10;
  for (const RunSet& run_set : comparison.run_sets[problem]) {
    if (drawn.size() == max_solvers_drawn) break;
    drawn.push_back(&run_set);
    last = std::max(last, sample_of(run_set.trials, &ComparedRun::evaluations).max());
  }
  // The overall order gives a solver the same look in every figure.
  std::ranges::sort(drawn, {}, [&](const RunSet* run_set) {
    return std::pair(std::ranges::find(ranking.standings, run_set->solver, &Standing::solver),
                     run_set->solver);
  });
  const std::vector<double> grid = log_grid(last, 100);
  std::vector<std::vector<Curve>> solvers;
  double lowest = comparison.target;
  for (const RunSet* run_set : drawn) {
    Curve band{.x = grid, .mark = Mark::band};
    Curve line{
        .name = comparison.solver_label(run_set->solver), .x = grid, .mark = Mark::marked_line};
    for (const double evaluations : grid) {
      const Sample errors = sample_of(run_set->trials, [&](const ComparedRun& trial) {
        return run_set->error_after(trial, evaluations);
      });
      band.base.push_back(errors.quantile(0.25));
      line.y.push_back(errors.median());
      band.y.push_back(errors.quantile(0.75));
      lowest = std::min(lowest, band.base.back());
    }
    solvers.push_back({std::move(band), std::move(line)});
  }
  return in_panels({.title = comparison.problem_label(problem),
                    .x = {.label = "evaluations", .log = true, .low = 1, .high = last},
                    .y = {.label = "relative error", .log = true, .low = lowest / 2}},
                   std::move(solvers));
}

Figure error_boxes(const ComparisonData& comparison, std::size_t problem) {
  std::vector<NamedSample> samples;
  for (const RunSet& run_set : comparison.run_sets[problem]) {
    if (samples.size() < max_solvers_drawn)
      samples.push_back({comparison.solver_label(run_set.solver), run_set.errors});
  }
  Panel panel = box_plot(samples, "relative error returned");
  panel.title = comparison.problem_label(problem);
  return {{panel}, 1, 20 + 20 * static_cast<int>(samples.size())};
}

Profile runtime_distribution(const Ranking& ranking) {
  std::vector<double> targets;
  for (int fifths = 5; fifths <= 40; ++fifths) targets.push_back(std::pow(10, -fifths / 5.0));
  return distribution(
      ranking,
      largest(ranking, [](const RunSet&, const ComparedRun& trial) { return trial.evaluations; }),
      [&](const RunSet& run_set, const ComparedRun& trial) {
        return values_of(targets,
                         [&](double target) { return hitting_time(run_set, trial, target); });
      });
}

Profile data_profile(const ComparisonData& comparison, const Ranking& ranking) {
  const auto simplex = [&](const RunSet& run_set) {
    return static_cast<double>(
        nominal_weight_count(comparison.results.study.problems[run_set.problem]) + 1);
  };
  return distribution(
      ranking,
      largest(ranking,
              [&](const RunSet& run_set, const ComparedRun& trial) {
                return trial.evaluations / simplex(run_set);
              }),
      [&](const RunSet& run_set, const ComparedRun& trial) {
        return std::vector{hitting_time(run_set, trial, comparison.target) / simplex(run_set)};
      });
}

Profile performance_profile(const ComparisonData& comparison, const Ranking& ranking) {
  std::map<std::pair<std::size_t, int>, double> quickest;
  for (const std::size_t problem : ranking.problems) {
    for (const RunSet& run_set : comparison.run_sets[problem]) {
      for (const ComparedRun& trial : run_set.trials) {
        double& best = quickest.try_emplace({problem, trial.record->run}, no_answer).first->second;
        best = std::min(best, hitting_time(run_set, trial, comparison.target));
      }
    }
  }
  const auto ratio = [&](const RunSet& run_set, const ComparedRun& trial) {
    const double time = hitting_time(run_set, trial, comparison.target);
    return std::isinf(time) ? time : time / quickest.at({run_set.problem, trial.record->run});
  };
  return distribution(ranking, 1.5 * largest(ranking, ratio),
                      [&](const RunSet& run_set, const ComparedRun& trial) {
                        return std::vector{ratio(run_set, trial)};
                      });
}

Figure profile_figure(const ComparisonData& comparison, const Ranking& ranking,
                      const Profile& profile, const std::string& x_label,
                      const std::string& y_label) {
  std::vector<std::vector<Curve>> solvers;
  double first_rise = no_answer;
  double top = 0.2;
  for (std::size_t i = 0; i < std::min(ranking.standings.size(), max_solvers_drawn); ++i) {
    top = std::max(top, std::ceil(5 * profile.shares[i].back() - 1e-9) / 5);
    const std::size_t zeros = std::ranges::count(profile.shares[i], 0.0);
    if (zeros < profile.x.size()) first_rise = std::min(first_rise, profile.x[zeros]);
    solvers.push_back({{comparison.solver_label(ranking.standings[i].solver), profile.x,
                        profile.shares[i], Mark::marked_line}});
  }
  return in_panels({.x = {.label = x_label,
                          .log = true,
                          .low = std::isinf(first_rise) ? 1 : std::max(1.0, first_rise / 2),
                          .high = profile.x.back()},
                    .y = {.label = y_label, .low = -0.02 * top, .high = 1.02 * top}},
                   std::move(solvers));
}

}  // namespace emden
