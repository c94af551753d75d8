#pragma once

#include <optional>
#include <vector>

#include "solvers/collocation/square_problem.hpp"

namespace emden {

/// The distinct solutions that several starts have led to.
class Branches {
 public:
  explicit Branches(const SquareProblem& square) : square_(square) {}

  /// Returns which one the attempt found, if any.
  std::optional<std::size_t> add(const Attempt& attempt);

  [[nodiscard]] int count() const { return static_cast<int>(found_.size()); }
  [[nodiscard]] bool has_nontrivial() const;

  /// The one to return: the only one besides 0; else the one on which two starts `agreed`; else
  /// the one that is nearest to the `initial` guess and varies least.
  [[nodiscard]] const Piecewise& preferred(std::optional<std::size_t> agreed,
                                           const Piecewise& initial) const;

 private:
  const SquareProblem& square_;
  std::vector<Piecewise> found_;
};

}  // namespace emden
