#include "solvers/whole/march.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/newton.hpp"

namespace emden {
namespace {

class March {
 public:
  March(const Task& task, const Basis& basis, const Accuracy& accuracy, const Solution& start)
      : task_(task),
        basis_(basis),
        accuracy_(accuracy),
        start_(start),
        largest_(Levels::Zero(basis.levels)),
        ignored_(largest_) {
    attempt_.outcome = Outcome::resolved;
    attempt_.solution = basis.empty_solution(task.system);
  }

  Attempt run(double origin) {
    try {
      for (const double end : {task_.system.right, task_.system.left}) {
        if (!attempt_.resolved()) break;
        attempt_.where = origin;
        width_ = std::abs(end - origin);
        while (attempt_.resolved() && attempt_.where != end) advance(end > origin ? 1 : -1);
      }
    } catch (const Exhausted&) {
      attempt_.outcome = Outcome::exhausted;
    }
    return std::move(attempt_);
  }

 private:
  // The next piece's far end: never past a break, nor leaving a sliver before one.
  [[nodiscard]] double far_end(double direction) const {
    const double x = attempt_.where;
    const double stop = direction > 0 ? *std::ranges::upper_bound(task_.breaks, x)
                                      : std::ranges::lower_bound(task_.breaks, x)[-1];
    const double room = std::abs(stop - x);
    return room <= 1.1 * width_ ? stop : x + direction * std::min(width_, room / 2);
  }

  // What the rejected tries at one piece have shown.
  struct Tries {
    int count = 0;
    int rough = 0;      // were of the right shape, but not accurate
    int shapeless = 0;  // were accurate, but lost a vanishing solution
    Levels seen;
  };

  // How many times too large a piece's error is, in two senses.
  struct Excess {
    double error;
    double shape;
    double relative;  // the error itself
    // The power of the width that the error follows. Neurons match even a line only to 12 digits.
    double order;
  };

  Excess assess(const Window& window, const Eigen::VectorXd& coefficients, const Levels& rounding,
                Tries& tries) {
    const Levels size = window.consistent(window.size(coefficients, 0));
    const Levels tail = window.tail(coefficients, 0);
    const Levels noise =
        8 * rounding.min(1e-14 * size.maxCoeff()) + window.graininess(coefficients, 0);
    // Next to a singular point, narrowing a piece only scales it. After three such tries, the
    // error is weighed against what the wider pieces showed, and not against the piece itself.
    const Levels scale =
        size.max(tries.rough >= 3 ? tries.seen : (accuracy_.local ? 1e-250 : 1) * largest_);
    // However small at one end of the piece, a solution must have some digits right there, or its
    // growth, now or later, would be wrong.
    const Levels kept =
        window.consistent(window.end_size(coefficients)).max(ignored_).max(1e-250 * largest_);
    const Levels foreign_noise = (noise > 1e-13 * size).select(noise, 0);
    const double share = accuracy_.local ? std::max(1e-10, 1e3 * accuracy_.tolerance) : 0.03;
    const Levels allowed = (tries.rough >= 6 ? size : share * kept)
                               .min((tries.rough >= 3 ? 1 : 1e-5) * size.max(kept));
    const Levels lost = (tail + 1e-15 * size) / (allowed + foreign_noise);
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

  void accept(const Window& window, const Eigen::VectorXd& coefficients, double far, double factor,
              const Tries& tries) {
    const double width = std::abs(far - attempt_.where);
    const double distance = std::abs(attempt_.where - *task_.origin);
    largest_ = largest_.max(window.consistent(window.size(coefficients, 0)));
    if (distance == 0 && tries.rough >= 6) {
      graded_ = true;
      largest_(basis_.first_level) = largest_.max(tries.seen)(basis_.first_level);
    }
    if (tries.count > 0 && tries.rough < 3) factor = std::min(factor, 1.5);
    // Away from a singular origin, pieces grow in proportion to their distance from it.
    if (graded_ && distance > 0 && distance < 2 * width && tries.count == 0)
      factor *= std::min(1 + width / distance, 30.0);
    // A break that cut this piece short says nothing about the next.
    width_ = std::max(
        {width * factor, width < width_ / 2 ? width_ / 2 : 0, narrowest(task_.system, far)});
    window.append(coefficients, attempt_.solution);
    attempt_.where = far;
  }

  // Adds one piece, narrowing it until it is accurate.
  void advance(double direction) {
    const System& system = task_.system;
    const Solution& solution = attempt_.solution;
    const bool is_first = solution.pieces[0].empty();
    const double x = attempt_.where;
    Effort::reserve(static_cast<double>(solution.pieces[0].size()) * 8 * basis_.width);
    for (Tries tries{.seen = largest_};; ++tries.count) {
      const double far = far_end(direction);
      const double width = std::abs(far - x);
      const bool last_try = width <= 2 * narrowest(system, x);
      Window window(task_, basis_, accuracy_, {std::min(x, far), std::max(x, far)},
                    direction > 0 ? Nodes::rightwards : Nodes::leftwards, solution);
      Eigen::VectorXd coefficients = is_first ? window.fit(start_) : window.continuation();
      const NewtonResult result =
          newton(window, coefficients, accuracy_.tolerance,
                 tries.count < 4 ? NewtonLimits{10, 0.05} : NewtonLimits{40, 1e-3});
      double factor = 0.3;
      if (result.outcome == Outcome::resolved) {
        if (window.moving_range().second > far + 1e-6 * width + system.slack()) {
          attempt_.outcome = Outcome::acausal;
          return;
        }
        const Excess excess = assess(window, coefficients, result.noise, tries);
        factor = std::clamp(0.9 * std::pow(std::max(excess.error, excess.shape), -1 / excess.order),
                            0.2, 4.0);
        if (std::max(excess.error, excess.shape) <= 1 || (last_try && excess.relative < 1e-5)) {
          if (excess.error > 1) attempt_.unresolved += excess.relative;
          return accept(window, coefficients, far, factor, tries);
        }
        factor = std::min(factor, tries.count == 0 ? 0.7 : 0.4);
      }
      if (last_try) {
        attempt_.outcome =
            result.outcome == Outcome::singular && is_first ? Outcome::singular : Outcome::stalled;
        return;
      }
      // Only at the origin is it worth plunging: elsewhere the trouble may lie further on.
      if (tries.count >= 4) factor = is_first ? 0.02 : 0.2;
      width_ = std::max(width * factor, narrowest(system, x));
    }
  }

  const Task& task_;
  const Basis& basis_;
  const Accuracy& accuracy_;
  const Solution& start_;
  Attempt attempt_;
  double width_ = 0;
  bool graded_ = false;
  Levels largest_;
  Levels ignored_;  // sizes below which a solution has proved to be noise
};

}  // namespace

Attempt march(const Task& task, const Basis& basis, const Accuracy& accuracy,
              const Solution& start) {
  return March(task, basis, accuracy, start).run(*task.origin);
}

}  // namespace emden
