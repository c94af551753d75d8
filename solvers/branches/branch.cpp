#include "solvers/branches/branch.hpp"

#include <algorithm>

#include <numeric>
#include "core/numerics/chebyshev.hpp"
#include "solvers/branches/prediction.hpp"
#include "solvers/branches/stepper.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/discretisation/square_problem.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

// Steps are shares of the sizes that the parameter and the unknowns have reached.
constexpr double least_step = 1e-7;
// Where the parameter slows down, folds may lie close together. Steps shrink to this.
constexpr double step_at_folds = 0.004;
// A point may miss its prediction by this share of the step, and is aimed at a third of it.
constexpr double max_deviation = 0.2;
// The parameter has settled once it has moved by less than its error for so long a way.
constexpr double settled_way = 1;
constexpr std::size_t max_branch_points = 5000;

class Follower {
 public:
  Follower(Branch& branch, const Course& course, bool is_marched, double tolerance,
           WorkBudget& budget)
      : branch_(branch),
        course_(course),
        is_marched_(is_marched),
        tolerance_(tolerance),
        stepper_(branch.system, tolerance, budget),
        from_(value_at(0)),
        path_{0},
        ways_{0} {}

  void run() {
    if (!take_first_step()) return lose();
    while (branch_.points.size() < max_branch_points) {
      const std::optional<bool> is_over = try_step();
      if (is_over == true) return;
      if (!is_over && (step_ /= 2.5) < least_step) return lose();
    }
    branch_.finding = {Status::out_of_work};
  }

  [[nodiscard]] double estimate() const {
    double worst = 0;
    for (const Branch::Point& point : branch_.points)
      worst =
          std::max(worst, point.is_fold ? fold_error(point) : point.answer.finding.estimated_error);
    return worst;
  }

 private:
  using Coordinate = Stepper::Coordinate;

  [[nodiscard]] double value_at(std::size_t point) const {
    return branch_.points[point].parameter(branch_.system).value;
  }
  [[nodiscard]] double fold_error(const Branch::Point& fold) const {
    NamedNumber value = fold.parameter(branch_.system);
    value.reach = std::abs(course_.to - from_);
    return relative_error(value, tolerance_);
  }
  // The points that steps have reached, counted back from the last.
  [[nodiscard]] const CheckedSolution& back(std::size_t steps) const {
    return branch_.points[path_[path_.size() - 1 - steps]].answer;
  }

  void lose() {
    branch_.finding = {.status = Status::branch_lost,
                       .parameter = value_at(branch_.points.size() - 1)};
    branch_.cause = stepper_.failure();
  }

  // It is short enough to be nearly straight, and gives the scales their floors.
  bool take_first_step() {
    const double range = course_.to - from_;
    const CheckedSolution* const start = &back(0);
    for (double share = course_.longest_step / 4; share > 1e-14; share /= 8) {
      const double value = from_ + share * range;
      std::optional<CheckedSolution> next = stepper_.solve(
          stepper_.parameter(), value, extrapolated({&start, 1}, {&from_, 1}, value));
      if (!next) continue;
      const std::array<const CheckedSolution*, 2> ends{start, &*next};
      const Neighbour between = extrapolated(ends, std::array{0.0, 1.0}, 0.5);
      const std::optional<CheckedSolution> middle =
          stepper_.solve(stepper_.parameter(), std::midpoint(from_, value), between);
      if (!middle) continue;
      scales_.assign(branch_.system.unknowns.size(), 0);
      coordinates_ = stepper_.coordinates(*next);
      const std::vector<double> first = place_of(*start);
      const std::vector<double> second = place_of(*next);
      step_ = course_.longest_step / 2;
      for (std::size_t i = 0; i < first.size(); ++i) {
        double& scale = scales_[coordinates_[i].unknown];
        scale = std::max({scale, std::abs(first[i]), std::abs(second[i] - first[i]) / step_});
      }
      scales_.back() = std::min(scales_.back(), std::abs(range));
      const double way = distance(first, second);
      if (distance(place_of(*middle), predicted(between)) > max_deviation / 8 * way) continue;
      add(std::move(*next), way);
      return true;
    }
    return false;
  }

  // Nothing if it failed, and else whether the branch has ended.
  std::optional<bool> try_step() {
    coordinates_ = stepper_.coordinates(back(0));
    const std::size_t known = std::min<std::size_t>(path_.size(), 3);
    std::vector<const CheckedSolution*> answers;
    for (std::size_t k = known; k-- > 0;) answers.push_back(&back(k));
    const std::span<const double> ways = std::span(ways_).last(known);
    const std::vector<double> here = place_of(back(0));
    Neighbour neighbour = extrapolated(answers, ways, ways.back() + step_);
    std::vector<double> aim = predicted(neighbour);
    std::size_t fixed = is_marched_ ? 0 : fastest(here, aim, 0);
    // A step that would leave the interval lands on its end.
    const double end = std::clamp(aim[0], std::min(from_, course_.to), std::max(from_, course_.to));
    const bool lands = end != aim[0];
    if (lands) {
      neighbour =
          extrapolated(answers, ways, ways.back() + step_ * (end - here[0]) / (aim[0] - here[0]));
      aim = predicted(neighbour);
      aim[fixed = 0] = end;
    }
    std::optional<CheckedSolution> next =
        stepper_.solve(coordinates_[fixed], aim[fixed], neighbour);
    if (!next) return std::nullopt;
    const std::vector<double> there = place_of(*next);
    const double way = distance(here, there);
    // A prediction's direction is no better for a short step, so a miss that is small anyway
    // passes.
    const double deviation = distance(there, aim) / std::max(step_, 2 * step_at_folds);
    if (deviation > max_deviation || turns_sharply(place_of(back(1)), here, there) ||
        (!lands && (there[0] - from_) * (there[0] - course_.to) > 0))
      return std::nullopt;

    add(std::move(*next), way);
    if (has_turned() && !add_fold()) return true;
    if (branch_.end == BranchEnd::folds) return true;
    if (lands) branch_.end = BranchEnd::interval;
    if (ways_.back() - moved_at_ > settled_way) branch_.end = BranchEnd::asymptote;
    step_ = std::min({course_.longest_step, step_to_slowdown(),
                      step_ * std::clamp(std::sqrt(max_deviation / 3 / deviation), 0.5, 1.7)});
    return branch_.end != BranchEnd::lost;
  }

  void add(CheckedSolution answer, double way) {
    const std::vector<double> place = place_of(answer);
    for (std::size_t i = 1; i < place.size(); ++i)
      scales_[coordinates_[i].unknown] =
          std::max(scales_[coordinates_[i].unknown], std::abs(place[i]));
    scales_.back() =
        std::min(std::max(scales_.back(), std::abs(place[0])), std::abs(course_.to - from_));
    path_.push_back(branch_.points.size());
    ways_.push_back(ways_.back() + way);
    branch_.points.push_back({std::move(answer)});
  }

  [[nodiscard]] double rise(std::size_t steps) const {
    return stepper_.parameter().of(back(steps)) - stepper_.parameter().of(back(steps + 1));
  }

  // A change that is within the errors has no direction.
  bool has_turned() {
    const double noise = 10 * branch_.points.back().parameter(branch_.system).error +
                         1e-3 * tolerance_ * scales_.back();
    if (std::abs(rise(0)) <= noise) return false;
    moved_at_ = ways_.back();
    const bool heads_there = (rise(0) > 0) == (course_.to > from_);
    return std::exchange(is_heading_to_, heads_there) != heads_there;
  }

  // How far it is until the parameter would stop, if it went on slowing down as it has.
  [[nodiscard]] double step_to_slowdown() const {
    const auto way = [&](std::size_t steps) {
      return ways_[ways_.size() - 1 - steps] - ways_[ways_.size() - 2 - steps];
    };
    const double now = std::abs(rise(0)) / way(0);
    const double before = std::abs(rise(1)) / way(1);
    if (now >= before || is_marched_ || moved_at_ < ways_.back()) return HUGE_VAL;
    return std::max(step_at_folds, 0.7 * now / (before - now) * std::midpoint(way(0), way(1)));
  }

  bool add_fold() {
    const std::size_t along = fastest(place_of(back(2)), place_of(back(0)), 1);
    std::optional<CheckedSolution> fold =
        stepper_.locate_fold({&back(2), &back(1), &back(0)}, coordinates_[along]);
    // One that has no digits is where the branch ends, or meets another.
    if (!fold || fold_error({*fold, true}) > tuning::negligible) {
      branch_.points.pop_back();
      lose();
      return false;
    }
    const auto place = [&](const CheckedSolution& one) { return coordinates_[along].of(one); };
    const bool is_early = (place(*fold) < place(back(1))) == (place(back(2)) < place(back(1)));
    const std::size_t before = is_early ? 2 : 1;
    const auto index = static_cast<std::ptrdiff_t>(path_[path_.size() - before]);
    branch_.points.insert(branch_.points.begin() + index, {std::move(*fold), true});
    for (std::size_t k = 1; k <= before; ++k) ++path_[path_.size() - k];
    if (++folds_ == course_.folds) {
      branch_.points.resize(index + 1);
      branch_.end = BranchEnd::folds;
    }
    return true;
  }

  [[nodiscard]] std::vector<double> place_of(const CheckedSolution& answer) const {
    return predicted({{{&answer.answer}}});
  }

  [[nodiscard]] std::vector<double> predicted(const Neighbour& neighbour) const {
    std::vector<double> place(coordinates_.size());
    for (const auto& [function, weight] : neighbour.terms) {
      for (std::size_t i = 0; i < place.size(); ++i) {
        const auto [unknown, x] = coordinates_[i];
        const Piece& piece = function->pieces[unknown][piece_at(function->pieces[unknown], x)];
        place[i] += weight * chebyshev_value(piece.series, (x - piece.centre) / piece.half);
      }
    }
    return place;
  }

  [[nodiscard]] double apart(std::span<const double> one, std::span<const double> other,
                             std::size_t i) const {
    const double scale = scales_[coordinates_[i].unknown];
    return scale > 0 ? std::abs(one[i] - other[i]) / scale : 0;
  }
  // Such a step has jumped back along the branch.
  [[nodiscard]] bool turns_sharply(std::span<const double> before, std::span<const double> here,
                                   std::span<const double> there) const {
    return distance(before, there) < std::max(distance(before, here), distance(here, there));
  }
  // The coordinate, from `first` on, in which two places differ most.
  [[nodiscard]] std::size_t fastest(std::span<const double> one, std::span<const double> other,
                                    std::size_t first) const {
    std::size_t found = first;
    for (std::size_t i = first; i < one.size(); ++i)
      if (apart(one, other, i) > apart(one, other, found)) found = i;
    return found;
  }
  [[nodiscard]] double distance(std::span<const double> one, std::span<const double> other) const {
    return std::hypot(apart(one, other, 0), apart(one, other, fastest(one, other, 1)));
  }

  Branch& branch_;
  const Course& course_;
  bool is_marched_;  // and so has no folds
  double tolerance_;
  Stepper stepper_;
  double from_;
  std::vector<std::size_t> path_;  // the points that steps have reached
  std::vector<double> ways_;       // how far along each is
  std::vector<Coordinate> coordinates_;
  std::vector<double> scales_;  // of each unknown
  double step_ = 0;
  double moved_at_ = 0;
  bool is_heading_to_ = true;
  int folds_ = 0;
};

}  // namespace

std::string_view to_string(BranchEnd end) {
  return std::array{"interval", "folds", "asymptote", "lost"}.at(static_cast<std::size_t>(end));
}

bool is_marched(const System& whole, WorkBudget& budget) {
  if (!whole.posing.sought.empty() || conditions_needed(whole) == 0 ||
      whole.conditions.size() < conditions_needed(whole))
    return false;
  const CompiledSystem& compiled = CompiledSystem::of(whole);
  return SquareProblem(compiled, 0, budget).start && !compiled.is_implicit;
}

Branch follow_branch(const System& whole, const CheckedSolution& start, const Course& course,
                     double tolerance, WorkBudget& budget) {
  Posing posing = whole.posing;
  posing.sought.push_back(course.parameter);
  Branch branch{reposed(whole, std::move(posing))};
  require_unfrozen(branch.system);
  CheckedSolution first = carried_over(start, whole, branch.system);
  first.numbers.insert(first.numbers.begin() + std::ssize(whole.posing.sought),
                       {branch.system.unknowns.back(), whole.parameters[course.parameter].value});
  branch.points.push_back({std::move(first)});
  Follower follower(branch, course, is_marched(whole, budget), tolerance, budget);
  follower.run();
  if (budget.work > budget.max_work) branch.finding = out_of_work(budget);
  if (branch.end != BranchEnd::lost) {
    const double estimate = follower.estimate();
    branch.finding = {.status = estimate <= tolerance ? Status::solved : Status::inaccurate,
                      .estimated_error = estimate,
                      .tolerance = tolerance};
  }
  branch.finding.names = {branch.system.unknowns.back()};
  for (const Branch::Point& point : branch.points)
    for (const NamedNumber& number : point.answer.numbers)
      if (!std::isfinite(number.value) && branch.finding.status == Status::solved)
        branch.finding = {.status = Status::undefined_output, .names = {number.name}};
  return branch;
}

}  // namespace emden
