#pragma once

#include <string>
#include <vector>

#include "problems/files/problem.hpp"

namespace emden {

/// One unknown's true values at the table's points: 21 evenly spaced ones, ends included (every
/// second one gives paper 1's), or at most 21 of the problem's `reference` points.
struct TrueValues {
  std::string unknown;
  std::vector<double> x;
  std::vector<double> values;
};

/// What the runs on a problem are scored against. It is stored with their study.
struct Reference {
  std::string kind;      ///< "exact" or "reference", from the problem's file, or else "chebyshev".
  std::string solution;  ///< For chebyshev, the JSON of that solution.
  double error = 0;      ///< For chebyshev, its estimated absolute error.
  double scale = 1;      ///< The largest magnitude of the true solution.
  std::vector<TrueValues> table;
};

/// The problem's known solution, or else a verified Chebyshev one. Throws an InputError that names
/// `label` if there is neither.
[[nodiscard]] Reference choose_reference(const Problem& problem, const std::string& label);

/// A verified Chebyshev solution, whatever the problem's file knows.
[[nodiscard]] Reference chebyshev_reference(const Problem& problem, const std::string& label);

}  // namespace emden
