#pragma once

#include <fmt/format.h>

#include <string>

#include "problems/files/problem.hpp"

namespace emden {

/// A problem in one row of a table. Equations and conditions are separated by semicolons.
struct Case {
  std::string domain;
  std::string equations;
  std::string conditions;
  std::string expected;  ///< The exact solution, or words of the verdict's reason.
  std::string more = {};

  [[nodiscard]] Problem problem(const std::string& last_line = "") const {
    return parse_problem(fmt::format("domain: [{}]\nequations: {}\nconditions: {}\n{}\n{}", domain,
                                     equations, conditions, more, last_line),
                         "case");
  }
};

}  // namespace emden
