#include "solvers/collocation/march.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/newton.hpp"
#include "solvers/collocation/predictor.hpp"

namespace emden {
namespace {

class March {
 public:
  March(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
        const Piecewise& start)
      : square_(square),
        basis_(basis),
        accuracy_(accuracy),
        start_(start),
        largest_(DerivativeNorms::Zero(basis.norm_count)),
        ignored_(largest_) {
    attempt_.outcome = Outcome::resolved;
    attempt_.solution = basis.empty_solution(square.system);
  }

  Attempt run(double origin) {
    try {
      for (const double end : {square_.system.axis().right, square_.system.axis().left}) {
        if (!attempt_.resolved()) break;
        attempt_.where = origin;
        width_ = std::abs(end - origin);
        while (attempt_.resolved() && attempt_.where != end) advance(end > origin ? 1 : -1);
      }
    } catch (const BudgetSpent&) {
      attempt_.outcome = Outcome::exhausted;
    }
    return std::move(attempt_);
  }

 private:
  // The next piece's far end: never past a break, nor leaving a sliver before one.
  [[nodiscard]] double far_end(double direction) const {
    const double x = attempt_.where;
    const double stop = direction > 0 ? *std::ranges::upper_bound(square_.breaks, x)
                                      : std::ranges::lower_bound(square_.breaks, x)[-1];
    const double room = std::abs(stop - x);
    return room <= 1.1 * width_ ? stop : x + direction * std::min(width_, room / 2);
  }

  // What the rejected tries at one piece have shown.
  struct Tries {
    int count = 0;
    int rough = 0;      // had a relative error below 0.1, but above the tolerance
    int shapeless = 0;  // met the tolerance, but had no correct digit where the solution is tiny
    DerivativeNorms seen;
  };

  // How many times too large a piece's error is: beside the solution's largest value (`error`),
  // and beside its value at the piece's smaller end (`shape`).
  struct Excess {
    double error;
    double shape;
    double relative;  // the error itself
    // The power of the width that the error follows. Neurons match even a line only to 12 digits.
    double order;
  };

  Excess assess(const DiscreteSystem& discrete, const Eigen::VectorXd& coefficients,
                const DerivativeNorms& rounding, Tries& tries) {
    const DerivativeNorms size =
        discrete.norms().consistent(discrete.norms().size(coefficients, 0));
    const DerivativeNorms tail = discrete.norms().tail(coefficients, 0);
    const DerivativeNorms noise =
        8 * rounding.min(1e-14 * size.maxCoeff()) + discrete.norms().graininess(coefficients, 0);
    // Next to a singular point, narrowing a piece only scales it. After three such tries, the
    // error is weighed against what the wider pieces showed, and not against the piece itself.
    const DerivativeNorms scale =
        size.max(tries.rough >= 3 ? tries.seen : (accuracy_.local ? 1e-250 : 1) * largest_);
    // However small at one end of the piece, a solution must have some digits right there, or its
    // growth, now or later, would be wrong.
    const DerivativeNorms kept = discrete.norms()
                                     .consistent(discrete.norms().end_size(coefficients))
                                     .max(ignored_)
                                     .max(1e-250 * largest_);
    const DerivativeNorms foreign_noise = (noise > 1e-13 * size).select(noise, 0);
    const double share = accuracy_.local ? std::max(1e-10, 1e3 * accuracy_.tolerance) : 0.03;
    const DerivativeNorms allowed = (tries.rough >= 6 ? size : share * kept)
                                        .min((tries.rough >= 3 ? 1 : 1e-5) * size.max(kept));
    const DerivativeNorms lost = (tail + 1e-15 * size) / (allowed + foreign_noise);
    const Excess excess{(tail / (accuracy_.tolerance * scale + noise)).maxCoeff(),
                        tries.shapeless >= 5 ? 0 : lost.maxCoeff(),
                        (tail / size.max(tries.seen)).maxCoeff(),
                        basis_.is_network && (tail < 1e-12 * size).all() ? 2.0 : 14.0};
    if (tries.shapeless >= 5) ignored_ = (lost > 1).select(ignored_.max(1e3 * size), ignored_);
    if (excess.error <= 1) ++tries.shapeless;
    if (excess.error > 1 && excess.relative < 0.1) {
      ++tries.rough;
      tries.seen = tries.seen.max(size);
    }
    return excess;
  }

  void accept(const DiscreteSystem& discrete, const Eigen::VectorXd& coefficients, double far,
              double factor, const Tries& tries) {
    const double width = std::abs(far - attempt_.where);
    const double distance = std::abs(attempt_.where - *square_.origin);
    largest_ = largest_.max(discrete.norms().consistent(discrete.norms().size(coefficients, 0)));
    if (distance == 0 && tries.rough >= 6) {
      graded_ = true;
      largest_(basis_.first_norm) = largest_.max(tries.seen)(basis_.first_norm);
    }
    if (tries.count > 0 && tries.rough < 3) factor = std::min(factor, 1.5);
    // Away from a singular origin, pieces grow in proportion to their distance from it.
    if (graded_ && distance > 0 && distance < 2 * width && tries.count == 0)
      factor *= std::min(1 + width / distance, 30.0);
    // If a break, and not the error, cut this piece short, the next may be as wide as before.
    width_ = std::max(
        {width * factor, width < width_ / 2 ? width_ / 2 : 0, narrowest(square_.system, far)});
    discrete.append(coefficients, attempt_.solution);
    attempt_.where = far;
  }

  // Adds one piece, narrowing it until it is accurate.
  void advance(double direction) {
    const System& system = square_.system;
    const Piecewise& solution = attempt_.solution;
    const bool is_first = solution.pieces[0].empty();
    const double x = attempt_.where;
    WorkBudget::reserve(static_cast<double>(solution.pieces[0].size()) * 8 * basis_.width);
    for (Tries tries{.seen = largest_};; ++tries.count) {
      const double far = far_end(direction);
      const double width = std::abs(far - x);
      const bool last_try = width <= 2 * narrowest(system, x);
      DiscreteSystem discrete(square_, basis_, accuracy_, {std::min(x, far), std::max(x, far)},
                              direction > 0 ? Nodes::rightwards : Nodes::leftwards, solution);
      Eigen::VectorXd coefficients =
          is_first ? discrete.fit(start_)
                   : predict(square_, basis_, solution, discrete.inherited(), x, far);
      const NewtonResult result =
          newton(discrete, coefficients, accuracy_.tolerance,
                 tries.count < 4 ? NewtonLimits{10, 0.05} : NewtonLimits{40, 1e-3});
      double factor = 0.3;
      if (result.outcome == Outcome::resolved) {
        if (discrete.moving_range().second > far + 1e-6 * width + system.axis().slack()) {
          attempt_.outcome = Outcome::acausal;
          return;
        }
        const Excess excess = assess(discrete, coefficients, result.noise, tries);
        factor = std::clamp(0.9 * std::pow(std::max(excess.error, excess.shape), -1 / excess.order),
                            0.2, 4.0);
        if (std::max(excess.error, excess.shape) <= 1 || (last_try && excess.relative < 1e-5)) {
          if (excess.error > 1) attempt_.unresolved += excess.relative;
          return accept(discrete, coefficients, far, factor, tries);
        }
        factor = std::min(factor, tries.count == 0 ? 0.7 : 0.4);
      }
      if (last_try) {
        attempt_.outcome =
            result.outcome == Outcome::singular && is_first ? Outcome::singular : Outcome::stalled;
        return;
      }
      // A singular origin needs a far narrower piece. Elsewhere the cause may lie further on, and
      // a piece that ends just short of it will do.
      if (tries.count >= 4) factor = is_first ? 0.02 : 0.2;
      width_ = std::max(width * factor, narrowest(system, x));
    }
  }

  const SquareProblem& square_;
  const Basis& basis_;
  const Accuracy& accuracy_;
  const Piecewise& start_;
  Attempt attempt_;
  double width_ = 0;
  bool graded_ = false;
  DerivativeNorms largest_;
  DerivativeNorms ignored_;  // sizes below which a solution has proved to be noise
};

}  // namespace

Attempt march(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
              const Piecewise& start) {
  return March(square, basis, accuracy, start).run(*square.origin);
}

}  // namespace emden
