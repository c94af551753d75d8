#pragma once

#include <map>

#include "tests/support/solving.hpp"

namespace emden {

using Numbers = std::map<std::string, double>;

/// Within the tolerance, and not far beyond its own estimate. `known_to` is the truth's relative
/// error.
inline void expect_number(const NamedNumber& number, double truth, double known_to = 1e-13) {
  const double size = truth != 0 ? std::abs(truth) : 1;
  EXPECT_NEAR(number.value, truth, std::max(1e-6, known_to) * size) << number.name;
  EXPECT_NEAR(number.value, truth, 2 * number.error + known_to * size) << number.name;
}

inline void expect_numbers(const Problem& problem, const Numbers& truth, double known_to = 1e-13) {
  SCOPED_TRACE(problem.equations[0]);
  const SolveResult result = solve(problem);
  ASSERT_TRUE(result.verdict.solved) << result.verdict.reason;
  for (const auto& [name, value] : truth) expect_number(result.number(name), value, known_to);
}

/// The message with which reading a problem fails, or "accepted".
inline std::string refusal_of(const Case& row) try {
  static_cast<void>(row.problem());
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

/// Each case's `expected` is some words of the message.
inline void expect_refused(const std::vector<Case>& cases) {
  for (const Case& row : cases) {
    EXPECT_THAT(refusal_of(row), testing::HasSubstr(row.expected));
    EXPECT_THAT(refusal_of(row), testing::ContainsRegex("case:[0-9]+"));
  }
}

}  // namespace emden
