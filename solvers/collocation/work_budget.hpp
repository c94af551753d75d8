#pragma once

#include <cstdint>

#include "core/budget.hpp"

namespace emden {

/// What a solve may spend: evaluations, work and memory. Each throws BudgetSpent when it runs out.
/// Work is counted in multiplications, not in seconds, so that a solve gives up at the same point
/// on any machine and under any load.
struct WorkBudget {
  Budget evaluations;
  double max_work;
  std::int64_t iterations = 0;
  double work = 0;
  bool out_of_evaluations = false;

  /// A refusal is final, so that no cheaper step of another attempt slips through after it.
  void charge(int price) {
    if (price > evaluations.remaining()) {
      out_of_evaluations = true;
      evaluations.set_limit(evaluations.spent());
    }
    evaluations.charge(price);
  }

  void spend(double multiplications) {
    work += multiplications;
    if (work > max_work) throw BudgetSpent();
  }

  /// Runs `solve` on at most `share` of further work.
  template <class Solve>
  auto with_share(double share, Solve solve) {
    const double whole = max_work;
    max_work = std::min(whole, work + share);
    auto result = solve();
    max_work = whole;
    return result;
  }

  /// Refuses an array of more than 48 MB.
  static void reserve(double numbers) {
    if (numbers > 6e6) throw BudgetSpent();
  }
};

}  // namespace emden
