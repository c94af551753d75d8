#pragma once

#include <cstdint>
#include <exception>

#include "solvers/core/objective.hpp"

namespace emden {

/// Thrown when a solve has used up its evaluations, its work or its memory.
struct Exhausted : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the effort is used up"; }
};

/// What a solve has spent. Work is counted in multiplications, not in seconds, so that a solve
/// gives up at the same point on any machine and under any load.
struct Effort {
  std::int64_t budget;
  double most_work;
  const std::atomic<bool>* cancel = nullptr;
  std::int64_t evaluations = 0;
  std::int64_t iterations = 0;
  double work = 0;
  bool out_of_budget = false;

  void charge(int price) {
    if (cancel != nullptr && *cancel) throw Cancelled();
    out_of_budget |= price > budget - evaluations;
    if (out_of_budget) throw Exhausted();
    evaluations += price;
  }
  void spend(double multiplications) {
    work += multiplications;
    if (work > most_work) throw Exhausted();
  }
  /// Refuses an array of more than 48 MB.
  static void reserve(double numbers) {
    if (numbers > 6e6) throw Exhausted();
  }
};

}  // namespace emden
