#include "solvers/spectrum/polish.hpp"

#include <algorithm>
#include <deque>

#include "core/numerics/gauss_rule.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/collocation/piecewise_form.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/tails.hpp"
#include "solvers/spectrum/mode_mesh.hpp"

namespace emden {
namespace {

constexpr double outer_quarter = 0.75;

struct DiscreteMode {
  double value;
  double imaginary;
  Spline function;
};

// The integral of the sum of the unknowns' products.
double inner_product_of(const Spline& one, const Spline& other) {
  const GaussRule& rule = gauss_rule(one.rule().count + one.layout().depth);
  std::vector<double> x(rule.nodes.size());
  std::vector<double> first(x.size());
  std::vector<double> second(x.size());
  double sum = 0;
  for (int piece = 0; piece < one.pieces(); ++piece) {
    std::ranges::transform(rule.nodes, x.begin(), AxisMap{one.mesh()[piece], one.width(piece)});
    for (int u = 0; u < one.layout().unknowns; ++u) {
      one.sample(piece, u, 0, x, first.data());
      other.sample(piece, u, 0, x, second.data());
      for (std::size_t i = 0; i < x.size(); ++i)
        sum += one.width(piece) * rule.weights[i] * first[i] * second[i];
    }
  }
  return sum;
}

void add_multiple(Spline& to, double factor, const Spline& other) {
  const std::vector<double> added(
      other.numbers(0),
      other.numbers(0) + static_cast<std::ptrdiff_t>(other.pieces()) * other.stride());
  double* const numbers = to.change(0);
  for (std::size_t i = 0; i < added.size(); ++i) numbers[i] += factor * added[i];
}

// To a square integral of 1, and positive where the largest unknown first is sizeable.
void normalise(Spline& mode) {
  const ModeLevels levels(mode);
  const auto largest =
      static_cast<int>(std::ranges::max_element(levels.scales) - levels.scales.begin());
  const int u = levels.scales[0] > 1e-6 * levels.scales[largest] ? 0 : largest;
  double first = 0;
  for (int k = 0; k < 8 * mode.pieces() && std::abs(first) < levels.scales[u] / 10; ++k)
    first = mode.value(k / 8, u, 0, mode.mesh()[k / 8] + mode.width(k / 8) * (k % 8) / 8);
  const double factor = std::copysign(1 / std::sqrt(inner_product_of(mode, mode)), first);
  double* const numbers = mode.change(0);
  for (int i = 0; i < mode.pieces() * mode.stride(); ++i) numbers[i] *= factor;
}

class Polisher {
 public:
  Polisher(const System& whole, const Survey& survey, std::span<const Cluster> clusters,
           WorkBudget& budget)
      : whole_(whole), weight_(survey.weight()), clusters_(clusters), mesh_(survey.mesh()) {
    // A little aside, so that the matrix is not singular, nor the members of a cluster too unlike.
    for (const Cluster& cluster : clusters) {
      const double width = 2 * (cluster.centre - survey.pairs()[cluster.first].value.real());
      shifts_.emplace_back(whole, cluster.centre - width - 1.37e-4 * cluster.clearance, budget);
    }
    if (whole.statement->is_unbounded())
      add_far_points(square().system,
                     {outer_quarter * whole.posing.cuts[0], outer_quarter * whole.posing.cuts[1]},
                     2, mesh_);
  }

  std::optional<PolishedModes> run(double accuracy, double tolerance) {
    resolve_coefficients(square(), accuracy, mesh_);
    std::vector<DiscreteMode> coarser;
    for (std::vector<double> roughness; roughness.empty();) {
      coarser = solve(mesh_);
      if (coarser.empty()) return std::nullopt;
      for (const DiscreteMode& mode : coarser) ModeLevels(mode.function).raise_roughness(roughness);
      if (refine_for_modes(square(), roughness, accuracy, tuning::high_nodes, mesh_))
        roughness.clear();
    }
    modes_ = solve(finer_mesh(square(), mesh_));
    if (modes_.empty()) return std::nullopt;
    PolishedModes polished;
    for (const Cluster& cluster : clusters_) {
      // The members of a cluster disturb each other by as much as any of them is off.
      double error = 0;
      for (std::size_t k = cluster.first; k < cluster.first + cluster.count; ++k)
        error =
            std::max(error, 2 * std::abs(modes_[k].value - coarser[k].value) + modes_[k].imaginary +
                                16 * roundoff * (std::abs(modes_[k].value) + cluster.clearance));
      for (std::size_t k = cluster.first; k < cluster.first + cluster.count; ++k)
        polished.modes.push_back(concluded(cluster, k, error, tolerance, polished.far_share));
    }
    return polished;
  }

 private:
  [[nodiscard]] const SquareProblem& square() const { return shifts_.front().square; }

  // Empty if a cluster is not where the survey put it.
  std::vector<DiscreteMode> solve(std::span<const double> mesh) {
    Pencil pencil(weight_, shifts_.front(), mesh, tuning::high_nodes);
    std::vector<DiscreteMode> modes;
    for (std::size_t k = 0; k < clusters_.size(); ++k) {
      if (k > 0) pencil.factor(shifts_[k]);
      const std::vector<Eigenpair> pairs = nearest_eigenpairs(pencil, clusters_[k].count);
      const auto strays = [&](const Eigenpair& pair) {
        return !(std::abs(pair.value - clusters_[k].centre) < clusters_[k].clearance / 4);
      };
      if (pairs.empty() || std::ranges::any_of(pairs, strays)) return {};
      for (const Eigenpair& pair : pairs)
        modes.push_back(
            {pair.value.real(), std::abs(pair.value.imag()), pencil.response(pair.load)});
    }
    return modes;
  }

  CheckedSolution concluded(const Cluster& cluster, std::size_t k, double error, double tolerance,
                            double& far_share) {
    DiscreteMode& mode = modes_[k];
    double gap = cluster.clearance;
    for (std::size_t other = cluster.first; other < cluster.first + cluster.count; ++other) {
      const double distance = std::abs(modes_[other].value - mode.value);
      if (other != k &&
          (tolerance == 0 || distance > std::max(tolerance * std::abs(mode.value), 2 * error)))
        gap = std::min(gap, distance);
      if (other < k && distance <= 2 * error)
        add_multiple(mode.function, -inner_product_of(mode.function, modes_[other].function),
                     modes_[other].function);
    }
    normalise(mode.function);
    const ModeLevels levels(mode.function);
    const auto share_beyond = [&](double share) {
      return levels.share_on([&](double x) { return is_beyond(square().system, share, x); });
    };
    // A cut moves an eigenvalue by the square of a tail that falls exponentially, and else by
    // itself.
    const double far = share_beyond(outer_quarter);
    if (far > 0) error += far * far / share_beyond(0.25) * cluster.clearance;
    far_share = std::max(far_share, far);
    const double mixing = std::fmin(1.0, error / gap);

    const Layout& layout = levels.layout;
    std::vector<double> largest(layout.levels);
    for (std::size_t i = 0; i < levels.sizes.size(); ++i)
      largest[i % layout.levels] = std::max(largest[i % layout.levels], levels.sizes[i]);
    Attempt attempt{.outcome = Outcome::resolved, .arms = {mode.function}};
    for (std::size_t i = 0; i < levels.sizes.size(); ++i)
      attempt.arms[0].errors(0)[i] = tuning::interpolation_factor * levels.tails[i] +
                                     (mixing + far) * largest[i % layout.levels];
    std::vector<double> roughness;
    levels.raise_roughness(roughness);

    const System& classical = square().system;
    CheckedSolution found{
        shifted_back(piecewise_form(classical, attempt), classical.axis().shift, whole_.axis()),
        {.status = Status::solved,
         .estimated_error =
             tuning::interpolation_factor * std::ranges::max(roughness) + mixing + far},
        error_bounds(classical, attempt, {}),
        levels.scales};
    found.errors.mesh.back() = whole_.axis().right;
    append_constant(found, whole_.unknowns.back(), mode.value, error);
    return found;
  }

  const System& whole_;
  const ShiftedProblem& weight_;
  std::span<const Cluster> clusters_;
  std::deque<ShiftedProblem> shifts_;
  std::vector<double> mesh_;
  std::vector<DiscreteMode> modes_;
};

}  // namespace

std::optional<PolishedModes> polish(const System& whole, const Survey& survey,
                                    std::span<const Cluster> clusters, double accuracy,
                                    double tolerance, WorkBudget& budget) {
  return Polisher(whole, survey, clusters, budget).run(accuracy, tolerance);
}

}  // namespace emden
