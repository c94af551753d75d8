#include "solvers/whole/refine.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/whole/newton.hpp"

namespace emden {
namespace {

using Outcome = Attempt::Outcome;

constexpr NewtonLimits patient{40, 1e-4};

// Adds the points that split [left, right]: its middle or, at a foreseen break that has resisted
// splitting, points that close in on it, as singular ends and thin layers need.
void split(const Task& task, double left, double right, int round, std::vector<double>& mesh) {
  mesh.push_back(left + (right - left) / 2);
  for (const auto& [end, other] : {std::pair{left, right}, std::pair{right, left}}) {
    if (!std::ranges::binary_search(task.breaks, end)) continue;
    double distance = (other - end) / 2;
    for (int k = 0;
         k < std::min(round - 1, 8) && std::abs(distance /= 4) > narrowest(task.system, end); ++k)
      mesh.push_back(end + distance);
  }
}

void tidy(const System& system, std::vector<double>& mesh) {
  std::ranges::sort(mesh);
  const auto too_near = [&](double a, double b) { return b - a < narrowest(system, a) / 4; };
  mesh.erase(std::unique(mesh.begin(), mesh.end(), too_near), mesh.end());
  mesh.back() = system.right;
}

}  // namespace

Attempt refine(const Task& task, const Basis& basis, const Accuracy& accuracy,
               const Solution& start) {
  const System& system = task.system;
  const Solution nothing = basis.empty_solution(system);
  std::vector<double> mesh = mesh_of(start);
  mesh.insert(mesh.end(), task.breaks.begin(), task.breaks.end());
  Attempt attempt{Outcome::diverged, nothing};
  Solution source = start;
  int failures = 0;
  try {
    for (int round = 0;; ++round) {
      tidy(system, mesh);
      Effort::reserve(static_cast<double>(mesh.size()) * 2 * basis.width * basis.width);
      Window window(task, basis, accuracy, mesh, Nodes::gauss, nothing);
      Eigen::VectorXd coefficients = window.fit(source);
      const NewtonResult result = newton(window, coefficients, accuracy.tolerance, patient);
      const bool converged = result.outcome == Outcome::resolved;
      const Levels largest = window.consistent(window.size(coefficients));
      const Levels noise = 8 * result.noise.min(1e-14 * largest.maxCoeff());
      std::vector<double> excess;
      double roughest = 0;
      attempt.unresolved = 0;
      for (int p = 0; p < window.pieces(); ++p) {
        const Levels tail = window.tail(coefficients, p);
        const Levels scale = window.consistent(window.size(coefficients, p))
                                 .max(std::max(accuracy.floor, 1e-4) * largest);
        excess.push_back((tail / (accuracy.tolerance * scale + noise)).maxCoeff());
        const double relative = (tail / (largest + 1e3 * noise)).maxCoeff();
        roughest = std::max(roughest, relative);
        if (excess.back() <= 1 || mesh[p + 1] - mesh[p] > 2 * narrowest(system, mesh[p])) continue;
        excess.back() = 0;
        attempt.unresolved += relative;
        attempt.where = mesh[p];
      }
      attempt.outcome = result.outcome;
      attempt.solution = nothing;
      window.append(coefficients, attempt.solution);
      if (converged && attempt.unresolved > 1e-5) attempt.outcome = Outcome::stalled;
      const double worst = std::ranges::max(excess);
      if (attempt.outcome == Outcome::stalled || (converged && worst <= 1)) return attempt;
      // Newton's method may have failed only because the mesh cannot hold the solution.
      if (!converged &&
          (++failures > 6 || (roughest < 1e-7 && failures > 1) || !std::isfinite(worst)))
        return attempt;
      // A rough iterate is a worse start than the last smooth one.
      if (roughest < 1e-3 && converged) source = attempt.solution;
      for (int p = 0; p < window.pieces(); ++p)
        if (converged ? excess[p] > std::max(1.0, 1e-3 * worst) : excess[p] >= 1e-3 * worst)
          split(task, mesh[p], mesh[p + 1], round, mesh);
    }
  } catch (const Exhausted&) {
    if (attempt.resolved() || failures == 0) attempt.outcome = Outcome::exhausted;
    attempt.where = system.left;
  }
  return attempt;
}

Attempt solve_one_piece(const Task& task, const Basis& basis, const Accuracy& accuracy,
                        const Solution& start) {
  Attempt attempt{Outcome::diverged, basis.empty_solution(task.system)};
  const Solution nothing = attempt.solution;
  try {
    Window window(task, basis, accuracy, {task.system.left, task.system.right}, Nodes::gauss,
                  nothing);
    Eigen::VectorXd coefficients = window.fit(start);
    attempt.outcome = newton(window, coefficients, accuracy.tolerance, patient).outcome;
    window.append(coefficients, attempt.solution);
  } catch (const Exhausted&) {
    attempt.outcome = Outcome::exhausted;
  }
  return attempt;
}

}  // namespace emden
