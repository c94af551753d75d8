#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "suite/scoring/indices.hpp"

namespace emden {
namespace {

TEST(Indices, FollowTheirDefinitions) {
  // By hand: the approximation is (0, 3, 1), and the exact values have variance 2/3.
  const std::array<double, 3> exact = {1, 2, 3};
  const std::array<double, 3> errors = {1, -1, 2};
  const auto index = [&](const char* name) { return find_index(name)->of({0.5, exact, errors}); };
  EXPECT_DOUBLE_EQ(index("Fitness"), 0.5);
  EXPECT_DOUBLE_EQ(index("MAD"), 4.0 / 3);
  EXPECT_DOUBLE_EQ(index("MSE"), 2);
  EXPECT_DOUBLE_EQ(index("rmse"), std::sqrt(2));
  EXPECT_DOUBLE_EQ(index("ENSE"), 3);
  EXPECT_DOUBLE_EQ(index("TIC"), std::sqrt(6) / (std::sqrt(14) + std::sqrt(10)));
  EXPECT_DOUBLE_EQ(index("EVAF"), 100 * (14.0 / 9) / (2.0 / 3));
}

}  // namespace
}  // namespace emden
