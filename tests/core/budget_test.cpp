#include "core/budget.hpp"

#include <gtest/gtest.h>

namespace emden {
namespace {

TEST(Budget, APartIsChargedToItsWholeAndARefusalToNeither) {
  std::atomic<bool> cancel = false;
  Budget whole(10, &cancel);
  whole.charge(4);
  Budget part(100, nullptr, &whole);
  part.charge(5);
  EXPECT_EQ(part.remaining(), 1);
  EXPECT_THROW(part.charge(2), BudgetSpent);
  EXPECT_EQ(part.spent(), 5);
  EXPECT_EQ(whole.spent(), 9);
  cancel = true;
  EXPECT_THROW(part.charge(1), Cancelled);
}

}  // namespace
}  // namespace emden
