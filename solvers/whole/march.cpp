#include "solvers/whole/march.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/newton.hpp"

namespace emden {
namespace {

using Outcome = Attempt::Outcome;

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

  // Adds one piece, narrowing it until it is accurate.
  void advance(double direction) {
    const System& system = task_.system;
    Solution& solution = attempt_.solution;
    const double x = attempt_.where;
    Effort::reserve(static_cast<double>(solution.pieces[0].size()) * 8 * basis_.width);
    // Next to a singular point, narrowing a piece only scales it. After three such tries, the
    // error is weighed against what the wider pieces showed, and not against the piece itself.
    Levels seen = largest_;
    int futile = 0;
    for (int tries = 0;; ++tries) {
      const double far = far_end(direction);
      const double width = std::abs(far - x);
      const bool last_try = width <= 2 * narrowest(system, x);
      Window window(task_, basis_, accuracy_, {std::min(x, far), std::max(x, far)},
                    direction > 0 ? Nodes::rightwards : Nodes::leftwards, solution);
      Eigen::VectorXd coefficients =
          solution.pieces[0].empty() ? window.fit(start_) : window.continuation();
      const NewtonResult result = newton(window, coefficients, accuracy_.tolerance,
                                         {tries < 4 ? 10 : 40, tries < 4 ? 0.05 : 1e-3});
      double factor = 0.3;
      if (result.outcome == Outcome::resolved) {
        if (window.moving_range().second > far + 1e-6 * width + system.slack()) {
          attempt_.outcome = Outcome::acausal;
          return;
        }
        const Levels size = window.consistent(window.size(coefficients, 0));
        const Levels tail = window.tail(coefficients, 0);
        const Levels noise = 8 * result.noise.min(1e-14 * size.max(largest_).maxCoeff());
        const bool lenient = futile >= 3;
        const Levels scale = size.max(lenient ? seen : accuracy_.floor * largest_);
        const double excess = (tail / (accuracy_.tolerance * scale + noise)).maxCoeff();
        // However small, a solution must keep its shape: it may grow again.
        const double shapeless =
            lenient
                ? 0
                : (tail / (1e-3 * size.max(ignored_).max(1e-200 * largest_) + noise)).maxCoeff();
        const double relative = (tail / size.max(seen)).maxCoeff();
        factor = std::clamp(
            0.9 * std::min(std::pow(excess, -1.0 / 14), std::pow(shapeless, -1.0 / 4)), 0.2, 4.0);
        if (std::max(excess, shapeless) <= 1 || (last_try && relative < 1e-5)) {
          if (excess > 1) attempt_.unresolved += relative;
          if (lenient) ignored_ = (tail > 1e-3 * size).select(ignored_.max(1e3 * size), ignored_);
          largest_ = largest_.max(size);
          window.append(coefficients, solution);
          attempt_.where = far;
          width_ = std::max(width * (tries > 0 ? std::min(factor, lenient ? 4 : 1.5) : factor),
                            width < width_ / 2 ? width_ / 2 : 0);
          width_ = std::max(width_, narrowest(system, far));
          return;
        }
        factor = std::min(factor, tries == 0 ? 0.7 : 0.4);
        if (relative < 0.1) {
          ++futile;
          seen = seen.max(size);
        }
      }
      if (last_try) {
        attempt_.outcome = result.outcome == Outcome::singular && solution.pieces[0].empty()
                               ? Outcome::singular
                               : Outcome::stalled;
        return;
      }
      // Only at the origin is it worth plunging: elsewhere the trouble may lie further on.
      if (tries >= 4) factor = solution.pieces[0].empty() ? 0.02 : 0.2;
      width_ = std::max(width * factor, narrowest(system, x));
    }
  }

  const Task& task_;
  const Basis& basis_;
  const Accuracy& accuracy_;
  const Solution& start_;
  Attempt attempt_;
  double width_ = 0;
  Levels largest_;
  Levels ignored_;  // sizes below which a solution has proved to be noise
};

}  // namespace

Attempt march(const Task& task, const Basis& basis, const Accuracy& accuracy,
              const Solution& start) {
  return March(task, basis, accuracy, start).run(*task.origin);
}

}  // namespace emden
