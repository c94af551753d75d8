#include "solvers/numbers/far_field.hpp"

#include <algorithm>

#include "problems/system/first_cuts.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/discretisation/square_problem.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/cut_change.hpp"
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
        return failed(std::move(next), change, round);
      change = change_between(last_, extended, next, first_, demand_.tolerance);
      const double remainder = remainder_after(change.worst);
      if (is_settled(change.worst, remainder)) {
        const double drift = is_marched_ ? drift_after(next) : 0;
        if (drift <= demand_.tolerance / 2)
          return concluded(std::move(next), change, remainder, drift);
        // It has only paused.
        change.worst = 1;
        move_ = most_move;
      }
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

  // Far out, a statement may have no meaning, as past the end of a table.
  AtCut solve_at(const std::function<System()>& pose, Neighbour neighbour) try {
    System system = pose();
    add_far_points(system, last_.system.posing.cuts, 3, neighbour.further_points);
    neighbour.holds_small_parts =
        demand_.neighbour != nullptr && demand_.neighbour->holds_small_parts;
    CheckedSolution found = budget_.with_share(tuning::unlikely_share * budget_.max_work, [&] {
      return std::move(solve_bounded(
          system, {demand_.tolerance, demand_.solving, false, &neighbour}, budget_)[0]);
    });
    return {std::move(system), std::move(found)};
  } catch (const InputError&) {
    return {last_.system, {last_.found.answer, {Status::not_converged}}};
  }

  // A move that Newton's method cannot keep up with is shortened.
  AtCut solve_further(const Piecewise& extended) {
    for (;; move_ = std::sqrt(move_)) {
      AtCut next = solve_at([&] { return cut_at(last_.system, last_.system.posing.cuts, move_); },
                            {{{&extended}}});
      const Status status = next.found.finding.status;
      if (next.found.finding.estimated_error <= tuning::rough || move_ < 1.5 ||
          status == Status::out_of_work || (is_marched_ && status != Status::not_converged))
        return next;
    }
  }

  // How far the functions move on a much longer march. A wave that has died away may be too dear to
  // follow.
  double drift_after(const AtCut& settled) {
    Posing posing = settled.system.posing;
    for (double& cut : posing.cuts) cut *= march_move;
    posing.has_outputs = false;
    const Piecewise extended = with_tails(settled.system, settled.found.answer);
    const AtCut far = solve_at([&] { return reposed(settled.system, posing); }, {{{&extended}}});
    if (far.found.errors.empty()) return far.found.finding.status == Status::blow_up ? 1 : 0;
    return change_between(settled, extended, far, first_, demand_.tolerance).functions;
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
    return change * remainder <= tuning::negligible * demand_.tolerance ||
           (change * remainder <= demand_.tolerance / 2 && last_change_ <= 100 * demand_.tolerance);
  }

  void choose_move(double change) {
    const double power = power_for(change);
    // That change is the error of the last cut but one.
    const double left = change * std::pow(move_, -power) / (0.2 * demand_.tolerance);
    last_move_ = move_;
    last_change_ = change;
    if (power < 0.2) {
      move_ = std::min(most_move, change <= 100 * demand_.tolerance ? least_move : 2 * move_);
    } else {
      move_ =
          std::clamp(std::pow(left, 1 / power), least_move, std::min(most_move, move_ * move_ * 4));
    }
  }

  CheckedSolution concluded(AtCut next, const CutChange& change, double remainder, double drift) {
    CheckedSolution& found = next.found;

    add_gaps(found.errors, change.gaps, remainder);
    for (std::size_t k = 0; k < found.numbers.size(); ++k)
      found.numbers[k].error +=
          remainder * std::abs(found.numbers[k].value - last_.found.numbers[k].value);
    // The solver measured an unknown that grows by its size at the cut.
    found.finding.estimated_error +=
        last_.found.finding.estimated_error + remainder * change.functions + drift;
    found.finding.other_solutions = 0;
    found.cuts = last_.system.posing.cuts;
    // Along a table, a cut that has become needlessly far comes back. A branch's steps, which have
    // a pin, were measured to be quicker without that.
    if (demand_.neighbour != nullptr && demand_.neighbour->keeps_branch &&
        !next.system.posing.pin && change.worst < tuning::negligible * demand_.solving)
      for (double& cut : found.cuts) cut *= 0.8;
    for (int u = 0; u < next.system.functions(); ++u) {
      found.errors.errors[u].front() +=
          next.system.posing.cuts[0] > 0 ? drift * found.scales[u] : 0;
      found.errors.errors[u].end()[-static_cast<std::ptrdiff_t>(found.errors.levels(u))] +=
          drift * found.scales[u];
    }
    add_tails(next.system, found);
    return std::move(found);
  }

  // What stops a march is the solution's own doing. Running out of work says something only of what
  // has long shown no sign of settling.
  CheckedSolution failed(AtCut next, const CutChange& change, int round) {
    const Status status = next.found.finding.status;
    const bool is_restless = round >= 2 && change.worst > 0.1;
    if (budget_.out_of_evaluations ||
        (status == Status::out_of_work
             ? !is_restless
             : is_marched_ && status != Status::inaccurate && status != Status::not_converged))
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

// A cut may fix a constant that its condition at infinity does not. Then that condition is met
// also when it is left out, and the constant is given another value.
bool is_one_of_a_family(const System& whole, const CheckedSolution& answer, const Demand& demand,
                        WorkBudget& budget) try {
  if (whole.posing.sought.size() != 1 || whole.structure.is_frozen) return false;
  const System system = cut_at(whole, answer.cuts, least_move);
  Assignments other = constants_in(system, answer.answer);
  other[0].second += tuning::rough * std::max(std::abs(other[0].second),
                                              tuning::negligible * answer.numbers[0].reach);
  for (int c = 0; c < std::ssize(system.statement->conditions); ++c) {
    if (std::ranges::count(system.statement->conditions[c].postfix, Symbol::Kind::infinity,
                           &Symbol::kind) == 0)
      continue;
    const System held =
        reposed(system, {.cuts = system.posing.cuts, .left_out = {c}, .has_outputs = false}, other);
    const CheckedSolution start = carried_over(answer, system, held);
    const Neighbour neighbour{{{&start.answer}}};
    CheckedSolution found = budget.with_share(tuning::unlikely_share / 8 * budget.max_work, [&] {
      return std::move(solve_and_check(held, demand.tolerance, budget, false, &neighbour)[0]);
    });
    if (found.errors.empty()) continue;
    const NamedNumber residual =
        measured(system, system.conditions[c], carried_over(std::move(found), held, system));
    if (std::abs(residual.value) <= 10 * demand.tolerance * residual.reach) return true;
  }
  return false;
} catch (const InputError&) {
  return false;  // the statement has no meaning for that value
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
        if (!failure || (failure->finding.status != Status::met_only_at_cut && !was_cut) ||
            budget.out_of_evaluations)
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
    // Without a guess it starts from a short cut, which leads to the solution that decays fastest.
    const bool starts_short = !system.structure.linear && !system.statement->has_guess();
    for (const double factor : {starts_short ? 0.25 : 1.0, starts_short ? 1.0 : 0.25, 4.0}) {
      budget.with_share(budget.max_work / 4, [&] {
        try_from(
            cut_at(system,
                   factor == 1 ? first : first_cuts(*system.statement, system.parameters, factor)),
            {demand.tolerance, demand.solving, demand.lists || factor > 1});
      });
      const Status status = failure ? failure->finding.status : Status::solved;
      if (!settled.empty() || system.structure.linear ||
          (status != Status::not_converged && status != Status::trivial &&
           status != Status::met_only_at_cut && factor >= 1 && status != Status::out_of_work))
        break;
    }
  }
  if (settled.empty()) return {std::move(failure.value())};
  if (demand.neighbour == nullptr && is_one_of_a_family(system, settled[0], demand, budget))
    return {{std::move(settled[0].answer),
             {.status = Status::undetermined, .names = {system.unknowns.back()}}}};
  for (CheckedSolution& one : settled)
    one.finding.other_solutions = static_cast<int>(settled.size()) - 1;
  return settled;
}

}  // namespace emden
