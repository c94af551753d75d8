#include "solvers/collocation/refine.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/collocation/defect_checks.hpp"
#include "solvers/collocation/newton.hpp"

namespace emden {
namespace {

constexpr NewtonLimits patient{40, 1e-4};

// Adds the points that split [left, right]: its middle and, at an anchor that has resisted
// splitting, points that close in on it, as singular ends and thin layers need.
void split(const System& system, std::span<const double> anchors, double left, double right,
           double excess, std::vector<double>& mesh) {
  mesh.push_back(left + (right - left) / 2);
  const double closer =
      std::min({std::log2(system.axis().length() / (right - left)) / 2, std::log2(excess), 8.0});
  for (const auto& [end, other] : {std::pair{left, right}, std::pair{right, left}}) {
    if (std::ranges::count(anchors, end) == 0) continue;
    double distance = (other - end) / 2;
    for (int k = 1; k <= closer && std::abs(distance /= 4) > narrowest(system, end); ++k)
      mesh.push_back(end + distance);
  }
}

// Newton's steps are measured against the start, so a solution far smaller than that, which may
// be 0, is solved for again at its own scale.
NewtonResult converge(DiscreteSystem& discrete, Eigen::VectorXd& coefficients, double tolerance,
                      NewtonLimits limits) {
  while (true) {
    const double before = discrete.norms().size(coefficients).maxCoeff();
    NewtonResult result = newton(discrete, coefficients, tolerance, limits);
    const double after = discrete.norms().size(coefficients).maxCoeff();
    if (result.outcome != Outcome::resolved || after > 1e-3 * before || after < 1e-150)
      return result;
  }
}

void tidy(const System& system, std::vector<double>& mesh) {
  std::ranges::sort(mesh);
  const auto too_near = [&](double a, double b) { return b - a < narrowest(system, a) / 4; };
  mesh.erase(std::unique(mesh.begin(), mesh.end(), too_near), mesh.end());
  mesh.back() = system.axis().right;
}

}  // namespace

Attempt refine(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
               const Piecewise& start, bool start_is_near) {
  const System& system = square.system;
  const Piecewise nothing = basis.empty_solution(system);
  std::vector<double> mesh = mesh_of(start);
  mesh.insert(mesh.end(), square.breaks.begin(), square.breaks.end());
  Attempt attempt{Outcome::diverged, nothing};
  Piecewise source = start;
  std::vector<double> anchors = square.breaks;
  int failures = 0;
  const int max_failures = system.structure.linear ? 16 : start_is_near ? 1 : 6;
  try {
    for (int round = 0;; ++round) {
      tidy(system, mesh);
      WorkBudget::reserve(static_cast<double>(mesh.size()) * 2 * basis.width * basis.width);
      DiscreteSystem discrete(square, basis, accuracy, mesh, Nodes::gauss, nothing);
      Eigen::VectorXd coefficients = discrete.fit(source);
      const NewtonResult result = converge(discrete, coefficients, accuracy.tolerance,
                                           start_is_near ? NewtonLimits{10, 0.1} : patient);
      const bool converged = result.outcome == Outcome::resolved;
      const DerivativeNorms largest =
          discrete.norms().consistent(discrete.norms().size(coefficients));
      const DerivativeNorms noise = 8 * result.noise.min(1e-14 * largest.maxCoeff());
      std::vector<double> excess;
      double roughest = 0;
      attempt.unresolved = 0;
      for (int p = 0; p < discrete.pieces(); ++p) {
        const DerivativeNorms tail = discrete.norms().tail(coefficients, p);
        const DerivativeNorms scale = discrete.norms()
                                          .consistent(discrete.norms().size(coefficients, p))
                                          .max((accuracy.local ? 1e-4 : 1) * largest);
        excess.push_back((tail / (accuracy.tolerance * scale + noise +
                                  discrete.norms().graininess(coefficients, p)))
                             .maxCoeff());
        const double relative = (tail / (largest + 1e3 * noise)).maxCoeff();
        roughest = std::max(roughest, relative);
        if (excess.back() <= 1 || mesh[p + 1] - mesh[p] > 2 * narrowest(system, mesh[p])) continue;
        excess.back() = 0;
        attempt.unresolved += relative;
        attempt.where = mesh[p];
      }
      attempt.outcome = result.outcome;
      attempt.solution = nothing;
      discrete.append(coefficients, attempt.solution);
      if (converged && attempt.unresolved > 1e-5) attempt.outcome = Outcome::stalled;
      const double worst = std::ranges::max(excess);
      if (attempt.outcome == Outcome::stalled || (converged && worst <= 1)) return attempt;
      // Newton's method may have failed only because the mesh cannot hold the solution.
      if (!converged &&
          (++failures > max_failures || (roughest < 1e-7 && failures > 1) || !std::isfinite(worst)))
        return attempt;
      // A rough iterate is a worse start than the last smooth one.
      if (roughest < 1e-3 && converged) source = attempt.solution;
      for (int p = 0; p < discrete.pieces(); ++p)
        if (converged ? excess[p] > std::max(1.0, 1e-3 * worst) : excess[p] >= 1e-3 * worst)
          split(system, anchors, mesh[p], mesh[p + 1], excess[p], mesh);
      // An unresolved interior layer spoils every piece, so the pieces cannot tell where it is.
      if (round == 3 && roughest > 0.1) {
        for (const double centre : likely_centres(system))
          mesh.push_back(anchors.emplace_back(centre));
      }
    }
  } catch (const BudgetSpent&) {
    if (attempt.resolved() || failures == 0) attempt.outcome = Outcome::exhausted;
    attempt.where = system.axis().left;
  }
  return attempt;
}

Attempt solve_one_piece(const SquareProblem& square, const Basis& basis, const Accuracy& accuracy,
                        const Piecewise& start) {
  Attempt attempt{Outcome::diverged, basis.empty_solution(square.system)};
  const Piecewise nothing = attempt.solution;
  try {
    DiscreteSystem discrete(square, basis, accuracy,
                            {square.system.axis().left, square.system.axis().right}, Nodes::gauss,
                            nothing);
    Eigen::VectorXd coefficients = discrete.fit(start);
    attempt.outcome = newton(discrete, coefficients, accuracy.tolerance, patient).outcome;
    discrete.append(coefficients, attempt.solution);
  } catch (const BudgetSpent&) {
    attempt.outcome = Outcome::exhausted;
  }
  return attempt;
}

}  // namespace emden
