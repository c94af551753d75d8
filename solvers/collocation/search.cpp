#include "solvers/collocation/search.hpp"

#include <algorithm>

#include "solvers/collocation/continuation.hpp"
#include "solvers/collocation/deflation.hpp"
#include "solvers/collocation/initial_guess.hpp"
#include "solvers/collocation/march.hpp"
#include "solvers/collocation/mesh.hpp"

namespace emden {
namespace {

// Whether a highest derivative or a condition is set by a nonlinear equation, with several roots.
bool has_other_roots(const SquareProblem& square) {
  return square.compiled.is_implicit ||
         (!square.start && std::ranges::any_of(square.conditions, [&](int condition) {
           return !square.system.conditions[condition].is_linear(square.system.graph);
         }));
}

bool needs_a_guess(const SquareProblem& square) {
  return !square.system.structure.linear &&
         (!square.start || square.compiled.is_implicit || !square.system.structure.is_matched_here);
}

void add_if_new(Attempt attempt, std::vector<Attempt>& found) {
  const auto is_same = [&](const Attempt& known) {
    return distance(attempt, known) < tuning::distinct;
  };
  if (attempt.resolved() && std::ranges::none_of(found, is_same))
    found.push_back(std::move(attempt));
}

// The first that is not 0 is the answer.
Found ranked(std::vector<Attempt> solutions) {
  const auto first = std::ranges::find_if_not(solutions, is_zero);
  if (first != solutions.end()) std::rotate(solutions.begin(), first, first + 1);
  Found found{std::move(solutions[0])};
  std::move(solutions.begin() + 1, solutions.end(), std::back_inserter(found.others));
  return found;
}

Found search_by_marching(const SquareProblem& square, const Accuracy& accuracy) {
  if (square.system.structure.linear) return {march(square, accuracy)};
  if (const std::optional<Start> guess = given_guess(square))
    return {march(square, accuracy, guess->function)};
  WorkBudget& budget = square.budget;
  const double before = budget.work;
  Attempt first =
      march(square, accuracy, square.start ? Spline::Sampler() : initial_guess(square).function);
  if ((first.has_pieces() && !has_other_roots(square)) || first.outcome == Outcome::acausal ||
      first.outcome == Outcome::exhausted)
    return {std::move(first)};

  const double work = first.resolved()
                          ? std::max(2 * (budget.work - before), 10 * tuning::search_work)
                          : tuning::unlikely_share * budget.max_work;
  std::vector<Attempt> solutions;
  if (first.resolved()) solutions.push_back(first);
  for (int number = 0; solutions.empty() || number < 4; ++number) {
    const std::optional<Start> guess = other_guess(square, number);
    if (!guess) break;
    Attempt other =
        budget.with_share(work, [&] { return march(square, accuracy, guess->function); });
    if (!first.has_pieces() && other.has_pieces()) first = other;
    add_if_new(std::move(other), solutions);
  }
  return solutions.empty() ? Found{std::move(first)} : ranked(std::move(solutions));
}

class BranchSearch {
 public:
  BranchSearch(const SquareProblem& square, const Accuracy& accuracy, bool is_thorough)
      : square_(square),
        budget_(square.budget),
        accuracy_(accuracy),
        is_thorough_(is_thorough),
        work_before_(budget_.work) {}

  Found run() {
    const std::optional<Start> guess = given_guess(square_);
    if (guess) settle(*guess);
    if (!solutions_.empty() && !is_thorough_) return {std::move(solutions_[0])};
    const Start initial = initial_guess(square_);
    const Attempt continued = budget_.with_share(tuning::likely_share / 2 * budget_.max_work, [&] {
      return continue_in_viscosity(square_, coarse_, initial);
    });
    if (continued.resolved()) settle(Start::at(continued.arms[0]));
    if (!continued.resolved() && continued.outcome != Outcome::diverged) failure_ = continued;
    if (solutions_.empty() || is_thorough_) settle(initial);

    try_other_starts(initial);
    if (solutions_.empty()) return {std::move(failure_)};
    const bool is_coarse = is_zero(solutions_[0]) && solutions_.size() > 1;
    Found found = ranked(std::move(solutions_));
    if (is_coarse) found.answer = solve_again(square_, accuracy_, found.answer);
    return found;
  }

 private:
  // Looks for a first solution if there is none yet, and then for further ones.
  void try_other_starts(const Start& initial) {
    std::optional<Start> start = initial;
    const double brief =
        budget_.work +
        std::max(tuning::search_work, tuning::search_share * (budget_.work - work_before_));
    for (int number = 0; start && !budget_.out_of_evaluations;
         start = other_guess(square_, number++)) {
      const bool is_brief = !is_thorough_ && !std::ranges::all_of(solutions_, is_zero);
      if (solutions_.empty() && number > 0) settle(*start);
      while (!solutions_.empty() && std::ssize(solutions_) < tuning::max_solutions &&
             find_another(*start, is_brief ? brief - budget_.work
                                           : tuning::unlikely_share / 2 * budget_.max_work) &&
             !is_brief) {
      }
      if (is_brief && (budget_.work >= brief || solutions_.size() > 1)) break;
    }
  }

  void settle(const Start& start) {
    Attempt attempt = budget_.with_share(
        (tries_++ < 2 ? tuning::likely_share : tuning::unlikely_share) * budget_.max_work,
        [&] { return Refinement(square_, accuracy_).solve(start); });
    if (!attempt.resolved() &&
        (tries_ == 1 || failure_.outcome == Outcome::diverged || budget_.out_of_evaluations))
      failure_ = attempt;
    if (tries_ > 2 && failure_.outcome == Outcome::exhausted && !budget_.out_of_evaluations)
      failure_.outcome = Outcome::diverged;
    add_if_new(std::move(attempt), solutions_);
  }

  bool find_another(Start start, double work) {
    const std::size_t count = solutions_.size();
    start.mesh = square_.system.axis().even_points(is_thorough_ || is_zero(solutions_[0]) ? 17 : 5);
    std::vector<double> breaks;
    for (const Regimes::Break& one : square_.compiled.regimes.breaks()) breaks.push_back(one.x);
    tidy_mesh(square_.system, breaks, start.mesh);
    try {
      const std::optional<Spline> near =
          budget_.with_share(work, [&] { return deflate(square_, coarse_, start, solutions_); });
      const Accuracy checked{tuning::coarse, tuning::coarse / 10};
      if (!near) return false;
      Attempt other = budget_.with_share(std::max(work, 4 * tuning::search_work), [&] {
        return Refinement(square_, checked)
            .solve(Start::at(*near),
                   is_thorough_ ? Refinement::Approach::afar : Refinement::Approach::near);
      });
      if (other.estimate < tuning::coarse) add_if_new(std::move(other), solutions_);
    } catch (const BudgetSpent&) {
      return false;
    }
    return solutions_.size() > count;
  }

  const SquareProblem& square_;
  WorkBudget& budget_;
  const Accuracy& accuracy_;
  Accuracy coarse_{.goal = tuning::coarse, .tolerance = tuning::coarse, .is_checked = false};
  bool is_thorough_;
  double work_before_;
  std::vector<Attempt> solutions_;
  Attempt failure_;
  int tries_ = 0;
};

}  // namespace

bool is_zero(const Attempt& attempt) {
  return attempt.resolved() && std::ranges::max(attempt.tally.largest) < tuning::zero;
}

Found search(SquareProblem& square, const Accuracy& accuracy, bool is_thorough) {
  if (square.origin) {
    Found found = search_by_marching(square, accuracy);
    // Without a history, a state-dependent argument that defeats marching may be looking ahead.
    const bool is_suspect = !found.answer.resolved() && square.system.structure.moving &&
                            std::ranges::all_of(square.system.history, &std::vector<NodeId>::empty);
    if (!is_suspect && found.answer.outcome != Outcome::acausal) return found;
    square.origin.reset();
  }
  if (square.system.structure.linear)
    return {Refinement(square, accuracy)
                .solve({square.system.axis().even_points(
                    square.system.structure.has_integral ? 2 : 3)})};
  return BranchSearch(square, accuracy, is_thorough).run();
}

Attempt solve_from(SquareProblem& square, const Accuracy& accuracy, const Start& start,
                   Refinement::Approach approach) {
  if (square.origin) {
    Attempt marched =
        march(square, accuracy, needs_a_guess(square) ? start.function : Spline::Sampler());
    if (marched.outcome != Outcome::acausal) return marched;
    square.origin.reset();
  }
  return Refinement(square, accuracy)
      .solve(start, square.system.structure.linear ? Refinement::Approach::afar : approach);
}

Attempt solve_again(const SquareProblem& square, const Accuracy& accuracy, const Attempt& earlier) {
  if (!square.origin) return Refinement(square, accuracy).solve(Start::at(earlier.arms[0]));
  if (!earlier.has_pieces() || !needs_a_guess(square)) return march(square, accuracy);
  // Only the very start says which root was taken.
  const Spline& first = earlier.arms[0];
  return march(square, accuracy,
               [&](int unknown, int order, std::span<const double> x, double* out) {
                 for (const double point : x)
                   *out++ = first.value(first.locate(point), unknown, order, point);
               });
}

}  // namespace emden
