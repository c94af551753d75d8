#pragma once

#include <array>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "suite/expr/tape.hpp"
#include "suite/system/derivatives.hpp"
#include "suite/system/quadrature.hpp"
#include "suite/system/system.hpp"

namespace emden {

/// Points at which the relations need derivatives of one unknown.
struct Site {
  int index = 0;
  int unknown = 0;
  bool moving = false;  ///< The points change with the weights.
  Column x;
  Derivatives values;  ///< Room for each order that is needed.
};

/// A function for each unknown.
class Trial {
 public:
  virtual ~Trial() = default;
  /// Fills `site.values`.
  virtual void sample(const Site& site) = 0;
};

/// A probe's part of the Jacobian: for each k, residual `first_row + rows[k]` changes by
/// `slopes[k]` times the change in derivative `order` at the site's point `points[k]`.
struct Sensitivity {
  const Site* site;
  int order;
  int first_row;
  const int* rows;
  const int* points;  ///< -1 where the probe reads the history.
  Column slopes;
};

/// Relations at fixed points, as a function of any trial function. It belongs to one thread.
/// Equation e at point i is residual e * points + i; the conditions follow.
class Collocation {
 public:
  Collocation(const System& system, std::span<const Formula> equations,
              std::span<const double> points, std::span<const Formula> conditions,
              const Quadrature& quadrature);
  ~Collocation();

  [[nodiscard]] std::size_t residual_count() const { return residual_count_; }
  /// The numbers that it holds, which is also a measure of an evaluation's work.
  [[nodiscard]] std::size_t size() const { return tape_.size(); }
  [[nodiscard]] const std::deque<Site>& sites() const { return sites_; }

  void evaluate(Trial& trial, std::span<double> residuals);
  /// The derivatives of the residuals last evaluated.
  std::span<const Sensitivity> linearise();

  /// The least and greatest location that a state-dependent probe last had, where no history
  /// covers it; an empty range if there is none.
  [[nodiscard]] std::pair<double, double> moving_range() const;

 private:
  class Builder;
  // A probe whose location must be computed first.
  struct MovingProbe {
    std::size_t after;  // instructions
    Site* site;
    Column location;
    std::span<int> points;
  };

  void sample_moving(Trial& trial, const MovingProbe& probe) const;

  const System& system_;
  Tape tape_;
  std::deque<Site> sites_;
  std::vector<MovingProbe> moving_;
  std::vector<Column> outputs_;
  std::vector<Sensitivity> sensitivities_;
  std::size_t value_instructions_ = 0;
  std::size_t residual_count_ = 0;
};

}  // namespace emden
