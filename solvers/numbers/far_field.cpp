#include "solvers/numbers/far_field.hpp"

#include <algorithm>
#include <numeric>

#include "problems/system/first_cuts.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/discretisation/square_problem.hpp"
#include "solvers/numbers/gaps.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/numbers/tails.hpp"

namespace emden {
namespace {

// The cut moves by factors between these, as the rate of convergence suggests.
constexpr double least_move = 2;
constexpr double most_move = 100;
// A march costs little more for going far, which shows a drift that is too slow for nearer cuts.
constexpr double march_move = 1e4;
constexpr double farthest_cut = 1e16;  // over the first
constexpr int max_cuts = 24;

// One answer at one cut.
struct AtCut {
  System system;
  CheckedSolution found;
};

// How much has changed from one cut to the next, beyond what the two answers' own errors explain.
struct CutChange {
  double near = 0;   // the most of any function, in the inner part of the first cut
  double worst = 0;  // the most of anything, in the tolerance's measure
  double functions = 0;
  std::string name;                      // of that
  std::optional<std::size_t> condition;  // that reads it at infinity
  ErrorBounds gaps;
};

class CutComparison {
 public:
  CutComparison(const AtCut& last, const Piecewise& extended, const AtCut& next,
                std::array<double, 2> first)
      : last_(last),
        next_(next),
        system_(next.system),
        origin_(cut_origin(system_)),
        first_(first) {
    change_.gaps = gaps_between(next.found.answer, extended, next.found.errors);
    x_ = piece_samples(change_.gaps.mesh);
  }

  CutChange run(double tolerance) {
    for (int u = 0; u < system_.functions(); ++u) compare(u, 0, std::nullopt);
    change_.functions = change_.worst;
    for (const Structure::ConditionProbe& probe : system_.structure.condition_probes)
      if (probe.unknown < system_.functions() && probe.x != origin_ &&
          (probe.x == system_.axis().left || probe.x == system_.axis().right))
        compare(probe.unknown, std::min(probe.order, system_.structure.orders[probe.unknown]),
                probe.condition);
    for (std::size_t k = 0; k < next_.found.numbers.size(); ++k) {
      NamedNumber number = next_.found.numbers[k];
      const NamedNumber& before = last_.found.numbers[k];
      number.error =
          std::max(0.0, std::abs(number.value - before.value) - number.error - before.error);
      if (std::isfinite(number.value))
        note(std::min(1.0, relative_error(number, tolerance)), number.name, std::nullopt);
    }
    if (change_.worst < tuning::noise / 10) change_.worst = 0;
    return std::move(change_);
  }

 private:
  // An unknown that grows without bound is held to its size at each point.
  void compare(int unknown, int order, std::optional<std::size_t> condition) {
    const std::vector<double>& mesh = change_.gaps.mesh;
    const std::vector<double> sizes =
        largest_by_piece(next_.found.answer.evaluate(unknown, x_, order));
    const auto share_of_first = [&](std::size_t piece) {
      const double x = std::midpoint(mesh[piece], mesh[piece + 1]) - origin_;
      return std::abs(x) / first_.at(x < 0 ? 0 : 1);
    };
    double scale = 0;
    for (std::size_t piece = 0; piece < sizes.size(); ++piece)
      if (share_of_first(piece) <= 1) scale = std::max(scale, sizes[piece]);
    double worst = 0;
    for (std::size_t piece = 0; piece < sizes.size(); ++piece) {
      const double x = std::midpoint(mesh[piece], mesh[piece + 1]);
      const double excess = change_.gaps.at(unknown, order, x) -
                            next_.found.errors.at(unknown, order, x) -
                            last_.found.errors.at(unknown, order, x);
      if (!(excess > 0)) continue;
      const double relative = excess / std::max({scale, sizes[piece], excess});
      worst = std::max(worst, relative);
      if (order == 0 && share_of_first(piece) < 0.25)
        change_.near = std::max(change_.near, relative);
    }
    note(worst, system_.unknowns[unknown] + std::string(order, '\''), condition);
  }

  // A condition that is far from holding is the cause of all else.
  void note(double relative, const std::string& name, std::optional<std::size_t> condition) {
    const bool is_cause = condition && relative > 0.1;
    if (is_cause || (relative > change_.worst && !change_.condition)) {
      change_.name = name;
      change_.condition = is_cause ? condition : std::nullopt;
    }
    change_.worst = std::max(change_.worst, relative);
  }

  const AtCut& last_;
  const AtCut& next_;
  const System& system_;
  double origin_;
  std::array<double, 2> first_;
  std::vector<double> x_;
  CutChange change_;
};

// Between the last two cuts the newer answer is no better than where the older one ended.
void spread_outwards(ErrorBounds& gaps, double origin, std::array<double, 2> from) {
  for (int u = 0; u < std::ssize(gaps.errors); ++u) {
    const std::size_t levels = gaps.levels(u);
    std::vector<double>& own = gaps.errors[u];
    for (std::size_t i = levels; i < own.size(); ++i)
      if (gaps.mesh[i / levels] >= origin + from[1] && from[1] > 0)
        own[i] = std::max(own[i], own[i - levels]);
    for (std::size_t i = own.size() - levels; i-- > 0;)
      if (gaps.mesh[i / levels + 1] <= origin - from[0] && from[0] > 0)
        own[i] = std::max(own[i], own[i + levels]);
  }
}

System cut_at(const System& system, std::array<double, 2> cuts, double factor = 1) {
  Posing posing = system.posing;
  posing.cuts = {cuts[0] * factor, cuts[1] * factor};
  return posing.cuts == system.posing.cuts ? system : reposed(system, std::move(posing));
}

// Follows one answer outwards.
class CutSequence {
 public:
  CutSequence(AtCut start, std::array<double, 2> first, const Demand& demand, WorkBudget& budget)
      : last_(std::move(start)),
        first_(first),
        demand_(demand),
        budget_(budget),
        is_marched_(SquareProblem(CompiledSystem::of(last_.system), 0, budget).origin.has_value()) {
  }

  CheckedSolution run() {
    CutChange change;
    for (int round = 0; round < max_cuts && reach() < farthest_cut; ++round) {
      const Piecewise extended = with_tails(last_.system, last_.found.answer);
      AtCut next = solve_further(extended);
      if (next.found.errors.empty() || next.found.finding.estimated_error > tuning::rough)
        return failed(std::move(next), change);
      change = CutComparison(last_, extended, next, first_).run(demand_.tolerance);
      const double remainder = remainder_after(change.worst);
      if (is_settled(change.worst, remainder)) return concluded(std::move(next), change, remainder);
      // The near field is done, and no longer has anything to do with the far one.
      const bool is_stuck = change.near <= demand_.tolerance && change.worst > 0.1 && !is_marched_;
      stuck_ = is_stuck ? stuck_ + 1 : 0;
      choose_move(change.worst);
      last_ = std::move(next);
      if (stuck_ == 3) break;
    }
    return without_limit(change);
  }

 private:
  [[nodiscard]] double reach() const {
    return std::ranges::max(last_.system.posing.cuts) / std::ranges::max(first_);
  }

  // A move that Newton's method cannot keep up with is shortened.
  AtCut solve_further(const Piecewise& extended) {
    for (;; move_ = std::sqrt(move_)) {
      System system = cut_at(last_.system, last_.system.posing.cuts, move_);
      Neighbour neighbour{{{&extended}}};
      add_far_points(system, last_.system.posing.cuts, 3, neighbour.further_points);
      CheckedSolution found = budget_.with_share(tuning::unlikely_share * budget_.max_work, [&] {
        return std::move(solve_bounded(
            system, {demand_.tolerance, demand_.solving, false, &neighbour}, budget_)[0]);
      });
      if (found.finding.estimated_error <= tuning::rough || move_ < 1.5 ||
          found.finding.status == Status::out_of_work || (is_marched_ && move_ <= most_move))
        return {std::move(system), std::move(found)};
    }
  }

  // The power of the cut with which changes fall. 0 if they do not, or there is only one.
  [[nodiscard]] double power_for(double change) const {
    return change < last_change_ && last_change_ < HUGE_VAL
               ? std::min(50.0, std::log(last_change_ / change) / std::log(last_move_))
               : 0;
  }

  // What is left in the newer answer, over the change. At least 1.
  [[nodiscard]] double remainder_after(double change) const {
    return change == 0 ? 1 : std::max(1.0, 1 / std::expm1(power_for(change) * std::log(move_)));
  }

  // A small change may be a slow drift, unless it is smaller than a small one before.
  [[nodiscard]] bool is_settled(double change, double remainder) const {
    if (is_marched_ && move_ < most_move) return false;
    return change * remainder <= tuning::negligible * demand_.tolerance ||
           (change * remainder <= demand_.tolerance / 2 && last_change_ <= 100 * demand_.tolerance);
  }

  void choose_move(double change) {
    const double power = power_for(change);
    // That change is the error of the last cut but one.
    const double left = change * std::pow(move_, -power) / (0.2 * demand_.tolerance);
    last_move_ = move_;
    last_change_ = change;
    if (change <= demand_.tolerance && is_marched_) {
      move_ = march_move;
    } else if (power < 0.2) {
      move_ = std::min(most_move, change <= 100 * demand_.tolerance ? least_move : 2 * move_);
    } else {
      move_ =
          std::clamp(std::pow(left, 1 / power), least_move, std::min(most_move, move_ * move_ * 4));
    }
  }

  CheckedSolution concluded(AtCut next, CutChange& change, double remainder) {
    CheckedSolution& found = next.found;
    spread_outwards(change.gaps, cut_origin(next.system), last_.system.posing.cuts);
    add_gaps(found.errors, change.gaps, remainder);
    for (std::size_t k = 0; k < found.numbers.size(); ++k)
      found.numbers[k].error +=
          remainder * std::abs(found.numbers[k].value - last_.found.numbers[k].value);
    // The solver measured an unknown that grows by its size at the cut.
    found.finding.estimated_error +=
        last_.found.finding.estimated_error + remainder * change.functions;
    found.finding.other_solutions = 0;
    found.cuts = last_.system.posing.cuts;
    add_tails(next.system, found);
    return std::move(found);
  }

  // What stops a march is the solution's own doing.
  CheckedSolution failed(AtCut next, const CutChange& change) {
    const Status status = next.found.finding.status;
    if (budget_.out_of_evaluations ||
        (is_marched_ && status != Status::out_of_work && status != Status::inaccurate))
      return {with_tails(next.system, std::move(next.found.answer)), std::move(next.found.finding)};
    return without_limit(change);
  }

  CheckedSolution without_limit(const CutChange& change) {
    const Axis& axis = last_.system.axis();
    Finding finding{.status = change.condition ? Status::met_only_at_cut : Status::no_limit,
                    .where = last_.system.posing.cuts[1] > 0 ? axis.right : axis.left,
                    .condition = change.condition.value_or(0)};
    if (!change.name.empty()) finding.names = {change.name};
    return {with_tails(last_.system, std::move(last_.found.answer)), std::move(finding)};
  }

  AtCut last_;
  std::array<double, 2> first_;
  const Demand& demand_;
  WorkBudget& budget_;
  bool is_marched_;
  double move_ = least_move;
  double last_move_ = least_move;
  double last_change_ = HUGE_VAL;
  int stuck_ = 0;
};

bool is_same_limit(const CheckedSolution& one, const CheckedSolution& other) {
  const ErrorBounds gaps = gaps_between(one.answer, other.answer, one.errors);
  for (int u = 0; u < std::ssize(gaps.errors); ++u)
    for (std::size_t piece = 0; piece < gaps.pieces(); ++piece)
      if (const std::size_t at = piece * gaps.levels(u);
          gaps.errors[u][at] > tuning::negligible * one.scales[u] + 10 * one.errors.errors[u][at])
        return false;
  return true;
}

}  // namespace

std::vector<CheckedSolution> solve_unbounded(const System& system, const Demand& demand,
                                             WorkBudget& budget) {
  const std::array<double, 2> first = demand.neighbour != nullptr
                                          ? first_cuts(*system.statement, system.parameters)
                                          : system.posing.cuts;
  std::vector<CheckedSolution> settled;
  std::optional<CheckedSolution> failure;
  const auto try_from = [&](const System& cut, const Demand& own) {
    for (CheckedSolution& start : solve_bounded(cut, own, budget)) {
      const bool was_cut = start.errors.empty();
      CheckedSolution found =
          was_cut ? CheckedSolution{with_tails(cut, std::move(start.answer)), start.finding}
                  : CutSequence({cut, std::move(start)}, first, demand, budget).run();
      if (found.errors.empty()) {
        if (!failure || (failure->finding.status == Status::not_converged && !was_cut))
          failure = std::move(found);
      } else if (std::ranges::none_of(
                     settled, [&](const auto& known) { return is_same_limit(known, found); })) {
        settled.push_back(std::move(found));
      }
      if (!settled.empty() && !demand.lists) return;
    }
  };
  if (demand.neighbour != nullptr) {
    const std::array<double, 2>& known = demand.neighbour->cuts;
    try_from(cut_at(system, {std::max(first[0], known[0]), std::max(first[1], known[1])}), demand);
  } else {
    // A nonlinear problem may have a solution on one cut and not on another, or a false one first.
    for (const double factor : {1.0, 0.25, 4.0}) {
      budget.with_share(budget.max_work / 4, [&] {
        try_from(
            cut_at(system,
                   factor == 1 ? first : first_cuts(*system.statement, system.parameters, factor)),
            {demand.tolerance, demand.solving, demand.lists || factor > 1});
      });
      const Status status = failure ? failure->finding.status : Status::solved;
      if (!settled.empty() || system.structure.linear ||
          (status != Status::not_converged && status != Status::trivial &&
           status != Status::met_only_at_cut && status != Status::out_of_work))
        break;
    }
  }
  if (settled.empty()) return {std::move(*failure)};
  for (CheckedSolution& one : settled)
    one.finding.other_solutions = static_cast<int>(settled.size()) - 1;
  return settled;
}

}  // namespace emden
