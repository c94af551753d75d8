#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>

namespace emden {

inline constexpr std::int64_t max_budget = 1'000'000'000'000;

/// Thrown, with nothing charged, by every call that a solver cannot afford. Let it pass.
struct BudgetSpent : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the budget is spent"; }
};

/// Thrown by the next evaluation once a run's `cancel` flag is set. It abandons the run.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the run was cancelled"; }
};

/// Counts evaluations against a limit. Every solver is charged and stopped through this.
class Budget {
 public:
  /// Whatever is charged here is charged to `whole` too, if there is one.
  explicit Budget(std::int64_t limit, const std::atomic<bool>* cancel = nullptr,
                  Budget* whole = nullptr)
      : limit_(limit), cancel_(cancel), whole_(whole) {}

  /// Throws Cancelled or BudgetSpent.
  void charge(std::int64_t price) {
    if (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) throw Cancelled();
    if (price > limit_ - spent_) throw BudgetSpent();
    if (whole_ != nullptr) whole_->charge(price);
    spent_ += price;
  }

  void set_limit(std::int64_t limit) { limit_ = limit; }

  [[nodiscard]] std::int64_t spent() const { return spent_; }
  [[nodiscard]] std::int64_t remaining() const {
    return whole_ == nullptr ? limit_ - spent_ : std::min(limit_ - spent_, whole_->remaining());
  }

 private:
  std::int64_t limit_;
  const std::atomic<bool>* cancel_;
  Budget* whole_;
  std::int64_t spent_ = 0;
};

}  // namespace emden
