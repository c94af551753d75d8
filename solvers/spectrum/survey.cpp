#include "solvers/spectrum/survey.hpp"

#include <algorithm>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/tails.hpp"
#include "solvers/spectrum/mode_mesh.hpp"

namespace emden {
namespace {

// No simple problem has it as an eigenvalue.
constexpr double first_shift = -0.7310585786;
// The inverse loses this many digits of an eigenvalue at most, before the shift is moved.
constexpr double max_spread = 1e7;
// A spectrum is taken to fall without bound once its bottom has fallen so often, on so many rows.
// A fall of a good part of it counts twice.
constexpr int falls_for_ever = 3;
constexpr Eigen::Index rows_to_be_sure = 100;
constexpr int max_surveys = 60;

}  // namespace

bool is_beyond(const System& classical, double share, double x) {
  const double distance = x - cut_origin(classical);
  const double cut = classical.posing.cuts.at(distance < 0 ? 0 : 1);
  return cut > 0 && std::abs(distance) > share * cut;
}

Survey::Survey(const System& whole, std::size_t count, WorkBudget& budget)
    : whole_(&whole),
      budget_(&budget),
      weight_(ShiftedProblem::weight_of(whole, budget)),
      shifted_(std::make_unique<ShiftedProblem>(whole, first_shift, budget)),
      cuts_(whole.posing.cuts) {
  const SquareProblem& square = shifted_->square;
  if (whole.statement->is_unbounded()) {
    mesh_ = {cut_origin(square.system)};
    add_far_points(square.system, {cuts_[0] / 9, cuts_[1] / 9}, 3, mesh_);
  } else {
    // Eight nodes hold about two half waves.
    mesh_ =
        square.system.axis().even_points(static_cast<int>(count + 1) / 2 / whole.functions() + 3);
  }
  resolve_coefficients(square, tuning::coarse, mesh_);
  add_slivers(square, mesh_);
}

void Survey::move_to(const System& whole, bool glance) {
  whole_ = &whole;
  weight_ = ShiftedProblem::weight_of(whole, *budget_);
  shifted_ = std::make_unique<ShiftedProblem>(whole, shifted_->shift, *budget_);
  add_far_points(shifted_->square.system, std::exchange(cuts_, whole.posing.cuts), glance ? 1e9 : 4,
                 mesh_);
  resolve_coefficients(shifted_->square, glance ? HUGE_VAL : tuning::coarse, mesh_);
}

// The shift follows the lowest eigenvalues, since the inverse holds only those near it accurately.
std::unique_ptr<Pencil> Survey::examine(std::size_t wanted) {
  for (int tries = 0;; ++tries) {
    auto pencil = std::make_unique<Pencil>(*weight_, *shifted_, mesh_, tuning::low_nodes);
    pairs_ = all_eigenpairs(*pencil, wanted, *budget_);
    double better = 1.37 * shifted_->shift;
    if (pairs_.size() > 1) {
      const double low = pairs_[0].value.real();
      const double spread =
          pairs_[std::min(std::max(wanted, pairs_.size() / 4), pairs_.size() - 1)].value.real() -
          low;
      double nearest = HUGE_VAL;
      for (const Eigenpair& pair : pairs_)
        nearest = std::min(nearest, std::abs(pair.value - pencil->shift()));
      const double near_spread = pairs_[std::min(wanted + 1, pairs_.size() - 1)].value.real() - low;
      const double distance = std::max(
          {near_spread, 10 * spread / max_spread, 1e-15 * std::abs(low - pencil->shift())});
      if (spread < max_spread * nearest && std::abs(low - pencil->shift()) < 1e3 * distance)
        return pencil;
      better = low - 0.37 * distance;
    }
    if (tries == 4 || pencil->size() == 0) return pencil;
    pencil.reset();
    shifted_ = std::make_unique<ShiftedProblem>(*whole_, better, *budget_);
  }
}

std::size_t Survey::count_below(double level) {
  Pencil pencil(*weight_, *shifted_, mesh_, tuning::low_nodes);
  return std::ranges::count_if(all_eigenpairs(pencil, 0, *budget_),
                               [&](const Eigenpair& pair) { return pair.value.real() < level; });
}

std::optional<Finding> Survey::resolve(std::size_t count, double allowed) {
  double bottom = HUGE_VAL;
  for (int round = 0, falls = 0; round < max_surveys; ++round) {
    const std::unique_ptr<Pencil> pencil = examine(count + 1);
    if (pairs_.empty()) return Finding{Status::singular_system};
    const SquareProblem& square = shifted_->square;
    std::vector<double> roughness;
    far_shares_.clear();
    for (std::size_t k = 0; k <= count && k < pairs_.size(); ++k) {
      const ModeLevels levels(pencil->response(pairs_[k].load));
      const auto share_on = [&](bool is_left) {
        return levels.share_on([&](double x) {
          return is_beyond(square.system, 0.5, x) && (x < cut_origin(square.system)) == is_left;
        });
      };
      far_shares_.push_back({share_on(true), share_on(false)});
      std::vector<double> own;
      levels.raise_roughness(own);
      // The next one need only be known to lie above.
      for (double& share : own) share *= k == count ? allowed / tuning::rough : 1;
      roughness.resize(own.size());
      std::ranges::transform(own, roughness, roughness.begin(),
                             [](double a, double b) { return std::max(a, b); });
    }
    if (!refine_for_modes(square, std::move(roughness), allowed, tuning::low_nodes, mesh_))
      return std::nullopt;

    // A few modes may cling to the ends, and sink while they are being resolved.
    const auto sunk = std::ranges::count_if(pairs_, [&](const Eigenpair& pair) {
      return pair.value.real() < std::min(0.0, 1.5 * bottom);
    });
    falls = round == 0 || sunk <= square.layout.states
                ? 0
                : falls + (8 * sunk > pencil->size() ? 2 : 1);
    bottom = pairs_[std::min<std::size_t>(square.layout.states, pairs_.size() - 1)].value.real();
    if (falls > falls_for_ever && pencil->size() > rows_to_be_sure)
      return Finding{Status::no_lowest_eigenvalue};
  }
  return Finding{Status::out_of_work};
}

}  // namespace emden
