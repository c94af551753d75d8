#include "solvers/whole/search.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/compare.hpp"
#include "solvers/whole/inspect.hpp"
#include "solvers/whole/march.hpp"
#include "solvers/whole/refine.hpp"
#include "solvers/whole/start.hpp"

namespace emden {
namespace {

// Distance from the plain guess plus total variation, summed over the unknowns.
double strangeness(const Solution& solution, const Solution& plain) {
  const std::vector<double> x = check_points(solution, plain, 24);
  double sum = 0;
  for (int u = 0; u < std::ssize(solution.pieces); ++u) {
    const std::vector<double> values = solution.evaluate(u, x);
    const std::vector<double> base = plain.evaluate(u, x);
    double farthest = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      farthest = std::max(farthest, std::abs(values[i] - base[i]));
      if (i > 0) sum += std::abs(values[i] - values[i - 1]);
    }
    sum += farthest;
  }
  return sum;
}

// Runs `solve` on at most this much work.
template <class Solve>
Attempt with_share(Effort& effort, double work, Solve solve) {
  const double most = effort.most_work;
  effort.most_work = std::min(most, effort.work + work);
  Attempt attempt = solve();
  effort.most_work = most;
  return attempt;
}

// On a short enough domain, the highest derivatives rule and the plain guess is nearly right.
// Lengthening it by steps follows that solution, which is how boundary-layer flows are found.
Attempt lengthen(const Task& task, const Basis& basis, const Accuracy& accuracy,
                 const Solution& plain) {
  Task shorter = task;
  Accuracy coarse = accuracy;
  coarse.tolerance = 1e-4;
  Attempt last{Outcome::diverged, plain};
  double reached = 0;
  for (double step = 2; reached < 1 && step > 1.02;) {
    shorter.stretch = reached == 0 ? std::pow(32, -2 / step) : std::min(1.0, reached * step);
    Attempt next =
        refine(shorter, basis, shorter.stretch < 1 ? coarse : accuracy, last.solution, reached > 0);
    if (next.outcome == Outcome::exhausted) return next;
    if (next.resolved()) {
      last = std::move(next);
      reached = shorter.stretch;
      step = std::min(2.0, step * step);
    } else {
      step = std::sqrt(step);
    }
  }
  if (reached < 1) last.outcome = Outcome::diverged;
  return last;
}

// The distinct solutions that several starts have led to.
class Branches {
 public:
  explicit Branches(const Task& task) : task_(task) {}

  // Returns which one the attempt found, if any.
  std::optional<std::size_t> add(const Attempt& attempt) {
    if (!attempt.resolved() || negative_radicand(task_, attempt.solution, 1e-4) ||
        broken_condition(task_, attempt.solution, 1e-4))
      return std::nullopt;
    const auto same = std::ranges::find_if(found_, [&](const Solution& other) {
      return distance(attempt.solution, other) < 1e-3 ||
             (is_zero(attempt.solution) && is_zero(other));
    });
    const std::size_t index = same - found_.begin();
    if (index == found_.size()) found_.push_back(attempt.solution);
    return index;
  }

  [[nodiscard]] int count() const { return static_cast<int>(found_.size()); }
  [[nodiscard]] bool has_nontrivial() const { return !std::ranges::all_of(found_, is_zero); }

  [[nodiscard]] const Solution& plainest(std::optional<std::size_t> agreed,
                                         const Solution& plain) const {
    // Nobody asks for 0, but of several others none is the obvious choice.
    if (found_.size() == 2 && is_zero(found_[0])) return found_[1];
    if (agreed) return found_[*agreed];
    return *std::ranges::min_element(
        found_, {}, [&](const Solution& solution) { return strangeness(solution, plain); });
  }

 private:
  const Task& task_;
  std::vector<Solution> found_;
};

// Whether an initial-value problem that has got going may have other solutions.
bool has_other_roots(const Task& task) {
  return task.implicit || std::ranges::any_of(task.conditions, [&](const Formula& condition) {
           return std::ranges::any_of(condition.inputs, [&](const Formula::Input& input) {
             return task.system.graph.has_state(input.slope);
           });
         });
}

Attempt search_branches(const Task& task, const Basis& basis, const Accuracy& accuracy) {
  if (const auto guess = given_guess(task)) return solve_from(task, basis, accuracy, *guess);
  const Solution plain = plain_guess(task);
  const Structure& structure = task.system.structure;
  if (structure.linear) return solve_from(task, basis, accuracy, plain);

  Accuracy rough = accuracy;
  if (!task.origin) rough.tolerance = std::max(accuracy.tolerance, 1e-6);
  Effort& effort = task.effort;
  const double before = effort.work;
  Attempt first = with_share(effort, effort.most_work / (task.origin ? 1 : 4),
                             [&] { return solve_from(task, basis, rough, plain); });
  const bool got_going = !first.solution.pieces[0].empty() && !has_other_roots(task);
  if (task.origin && (got_going || first.outcome == Outcome::acausal)) return first;
  const double first_cost = effort.work - before;
  Branches branches(task);
  const std::optional<std::size_t> direct = branches.add(first);
  std::optional<std::size_t> agreed;
  if (!task.origin && !structure.has_integral && !structure.moving) {
    const double work =
        direct ? std::clamp(8 * first_cost, 3e7, effort.most_work / 20) : effort.most_work / 4;
    if (branches.add(with_share(effort, work,
                                [&] { return lengthen(task, basis, rough, plain); })) == direct)
      agreed = direct;
  }
  int tried = 0;
  for (const Solution& guess : other_guesses(task, plain)) {
    if (branches.has_nontrivial() && ++tried > 4) break;
    const double work = !branches.has_nontrivial()
                            ? effort.most_work / 16
                            : std::clamp(2 * first_cost, 1e7, effort.most_work / 50);
    Attempt other = with_share(effort, work, [&] { return solve_from(task, basis, rough, guess); });
    branches.add(other);
    if (first.solution.pieces[0].empty()) first = std::move(other);
  }
  if (branches.count() == 0) return first;
  Attempt polished = solve_from(task, basis, accuracy, branches.plainest(agreed, plain));
  polished.other_solutions = branches.count() - 1;
  return polished;
}

Solution first_guess(const Task& task) {
  std::optional<Solution> guess = given_guess(task);
  return guess ? *std::move(guess) : plain_guess(task);
}

constexpr Accuracy to_rounding{1e-13, false, 24, 2};

}  // namespace

Attempt search(Task& task, const Basis& basis, const Accuracy& accuracy) {
  Attempt attempt = search_branches(task, basis, accuracy);
  // Without a history, a state-dependent argument that defeats marching may be looking ahead.
  const bool suspect =
      !attempt.resolved() && task.system.structure.moving && task.system.history[0].empty();
  if (!task.origin || !(suspect || attempt.outcome == Outcome::acausal)) return attempt;
  task.origin.reset();
  return search_branches(task, basis, accuracy);
}

Attempt solve_from(const Task& task, const Basis& basis, const Accuracy& accuracy,
                   const Solution& start) {
  return task.origin ? march(task, basis, accuracy, start) : refine(task, basis, accuracy, start);
}

Attempt analytic_series(const Task& task) {
  Attempt best;
  best.unresolved = HUGE_VAL;
  Attempt last{Outcome::diverged, first_guess(task)};
  double last_gap = HUGE_VAL;
  for (int points = 5; points <= 50 && best.unresolved > 1e-13; points += 3) {
    Attempt next = solve_one_piece(task, Basis(task.system, points), to_rounding, last.solution);
    if (!next.resolved()) {
      if (best.solution.pieces.empty() || next.outcome == Outcome::exhausted)
        best.outcome = next.outcome;
      continue;
    }
    // Three series must agree, since two can do so by chance.
    const double gap = last.resolved() ? distance(last.solution, next.solution) : HUGE_VAL;
    last.unresolved = std::max(gap, last_gap / 100);
    if (last.unresolved < best.unresolved) best = last;
    if (best.unresolved < 1e-8 && gap > 100 * best.unresolved) break;
    last = std::move(next);
    last_gap = gap;
  }
  return best;
}

Attempt analytic_network(const Task& task, Seed seed, const Solution& check, double tolerance) {
  const Yardstick yardstick(check, check_points(check, check, 64));
  Attempt best;
  double least = HUGE_VAL;
  Solution start = first_guess(task);
  for (int round = 0; round < 3 && least > tolerance / 3; ++round) {
    for (const int neurons : {14, 16, 18, 20, 22, 24, 28, 32}) {
      Attempt next = solve_one_piece(task, Basis(task.system, neurons, seed.derive(round)),
                                     to_rounding, start);
      if (next.outcome == Outcome::exhausted) return best.resolved() ? best : next;
      const double gap = next.resolved() ? yardstick.distance(next.solution) : HUGE_VAL;
      if (gap >= least) continue;
      least = gap;
      best = std::move(next);
      if (gap <= tolerance / 1000) return best;
      if (gap < 1e-2) start = best.solution;
    }
  }
  return best;
}

}  // namespace emden
