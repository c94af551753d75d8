#include "solvers/spectrum/spectrum.hpp"

#include <algorithm>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/numbers/tails.hpp"
#include "solvers/spectrum/polish.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

// What a surveyed mode may lack at first. Its eigenvalue is then off by about the square.
constexpr double survey_share = 1e-3;
// A mode has begun to decay once it is down to this share, half way to the cut.
constexpr double far_enough = 0.05;
// A mode that has not decayed by this many times the last one's reach belongs to the continuum.
constexpr double continuum_reach = 1e3;
constexpr double farthest_reach = 1e5;

// Such an output needs each mode of a cluster by itself, and not just some mixture.
bool reads_modes(const System& whole) {
  return std::ranges::any_of(whole.statement->outputs, [](const Parameter& output) {
    return std::ranges::count(output.definition.postfix, Symbol::Kind::unknown, &Symbol::kind) > 0;
  });
}

class SpectrumSearch {
 public:
  SpectrumSearch(const System& whole, std::size_t count, double tolerance, WorkBudget& budget)
      : system_(whole),
        survey_(system_, count, budget),
        asked_(count),
        count_(count),
        tolerance_(tolerance),
        budget_(budget) {}

  Spectrum run() {
    if (const auto failure = system_.statement->is_unbounded() ? find_bound_modes() : std::nullopt)
      return {*failure};
    Spectrum best{{Status::out_of_work}};
    double accuracy = tuning::rough * tolerance_;
    for (int round = 0; round < 12 && count_ > 0; ++round) {
      if (const auto failure = survey_clusters()) return {*failure};
      std::optional<PolishedModes> polished = polish(
          system_, survey_, clusters_, accuracy, reads_modes(system_) ? 0 : tolerance_, budget_);
      if (!polished) {
        allowed_ /= 30;
        is_surveyed_ = false;
        continue;
      }
      const double far = polished->far_share;
      Spectrum next = concluded(std::move(*polished));
      const bool has_gained = next.finding.estimated_error < best.finding.estimated_error / 2;
      if (next.finding.estimated_error < best.finding.estimated_error) best = std::move(next);
      if (best.finding.status != Status::inaccurate || (!has_gained && accuracy == tuning::finest))
        break;
      if (far > accuracy * 10) {
        // As if it went on falling exponentially.
        move_cuts(has_gained ? std::clamp(1.1 * std::log(accuracy) / std::log(far), 1.3, 4.0) : 16);
      } else {
        accuracy = std::max(tuning::finest,
                            accuracy * std::min(0.03, tolerance_ / best.finding.estimated_error));
      }
    }
    if (count_ < asked_ && (count_ == 0 || best.finding.status == Status::solved)) {
      best.finding.status = Status::fewer_eigenvalues;
      best.finding.modes = count_;
      best.finding.next_eigenvalue = continuum_;
      best.finding.where = looked_to_;
    }
    return best;
  }

 private:
  static bool is_spread(const std::array<double, 2>& shares) {
    return std::ranges::max(shares) > far_enough;
  }

  // A potential may fall away far out, as in an electric field, which makes the modes mere
  // resonances.
  bool sinks_further_out() try {
    const std::vector<Eigenpair>& pairs = survey_.pairs();
    if (pairs.size() <= count_) return false;
    const double level =
        pairs[0].value.real() - (pairs[count_].value.real() - pairs[0].value.real()) / 10;
    const System far = cut_at(system_, system_.posing.cuts, 256);
    Survey glance = survey_;
    glance.move_to(far, true);
    return glance.count_below(level - 1e-3 * std::abs(level)) > 0;
  } catch (const InputError&) {
    return false;  // the statement has no meaning so far out
  }

  // A side on which the mode has decayed stays, since a wall there may overflow.
  void move_cuts(double factor, std::array<double, 2> shares = {1, 1}) {
    const std::array<double, 2>& cuts = system_.posing.cuts;
    system_ = cut_at(system_, {cuts[0] * (shares[0] > far_enough ? factor : 1),
                               cuts[1] * (shares[1] > far_enough ? factor : 1)});
    survey_.move_to(system_);
  }

  // Moves the cuts out until the modes decay. Those of a continuous spectrum never do, and crowd
  // together instead.
  std::optional<Finding> find_bound_modes() {
    std::size_t bound = 0;
    System enough = system_;
    Survey survey = survey_;
    double first_gap = 0;
    double last_crowding = 0;
    double bottom = 0;
    int falls = 0;
    int sinks = 0;
    for (double reach = 1, factor = 4;; reach *= factor, factor = std::min(2 * factor, 16.0)) {
      if (auto failure = survey_.resolve(count_, allowed_)) return failure;
      is_surveyed_ = true;
      const auto& shares = survey_.far_shares();
      const auto found =
          static_cast<std::size_t>(std::ranges::find_if(shares, is_spread) - shares.begin());
      if (found >= count_ && sinks++ < 4 && sinks_further_out()) {
        move_cuts(4);
        continue;
      }
      if (found >= count_ || found + 2 >= survey_.pairs().size()) return std::nullopt;
      if (std::exchange(bound, found) != found) {
        enough = system_;
        survey = survey_;
        reach = 1;
        factor = 3;
      }
      const double first = survey_.pairs()[found].value.real();
      // The two sides of a well may have a continuum each.
      const double gap = survey_.pairs()[found + 2].value.real() - first;
      if (reach == 1) first_gap = gap;
      falls = first < 0 && first < 2 * bottom ? falls + 1 : 0;
      bottom = first;
      if (falls > 3) return Finding{Status::no_lowest_eigenvalue};
      // Free waves crowd as the square of the cut. One that is about to be bound does not.
      const double crowding = gap * reach * reach;
      const bool is_free = std::abs(crowding - last_crowding) < 0.01 * crowding;
      last_crowding = crowding;
      if (reach >= (is_free ? continuum_reach : farthest_reach)) {
        looked_to_ = system_.posing.cuts[1] > 0 ? system_.axis().right : system_.axis().left;
        if (gap > first_gap / 100)
          return Finding{.status = Status::no_limit, .where = looked_to_, .names = {"a mode"}};
        continuum_ = std::abs(first) > 100 * gap + 1e-9 * first_gap ? first : 0;
        count_ = bound;
        system_ = std::move(enough);
        survey_ = survey;
        return std::nullopt;
      }

      std::array<double, 2> sides = shares[found];
      for (std::size_t k = found; k < shares.size(); ++k)
        sides = {std::max(sides[0], shares[k][0]), std::max(sides[1], shares[k][1])};
      move_cuts(factor, sides);
    }
  }

  // A cluster is resolved whole.
  std::optional<Finding> survey_clusters() {
    for (std::size_t wanted = count_;;) {
      if (!std::exchange(is_surveyed_, true) || wanted > count_)
        if (auto failure = survey_.resolve(wanted, allowed_)) return failure;
      count_ = std::min(count_, survey_.pairs().size());
      clusters_ = clusters_of(survey_.pairs(), count_);
      const std::size_t needed = clusters_.back().first + clusters_.back().count;
      if (std::exchange(wanted, needed) >= needed) break;
    }
    const auto is_complex = [&](const Cluster& one) {
      return one.count == 1 && survey_.pairs()[one.first].value.imag() != 0;
    };
    const auto found = std::ranges::find_if(clusters_, is_complex);
    if (found == clusters_.end()) return std::nullopt;
    // A sensitive spectrum has false ones, which move with the mesh.
    const std::complex<double> value(survey_.pairs()[found->first].value.real(),
                                     std::abs(survey_.pairs()[found->first].value.imag()));
    if (std::abs(std::exchange(complex_, value) - value) < tuning::negligible * value.imag() &&
        allowed_ < survey_share / 1e4)
      return Finding{
          .status = Status::complex_eigenvalues, .modes = found->first, .next_eigenvalue = value};
    if (allowed_ < 1e-7) return Finding{Status::singular_system};
    allowed_ /= 150;
    is_surveyed_ = false;
    return survey_clusters();
  }

  Spectrum concluded(PolishedModes polished) {
    Spectrum spectrum{{.status = Status::solved, .estimated_error = 0}, std::move(polished.modes)};
    spectrum.modes.resize(count_);
    std::optional<System> wider;
    if (system_.statement->is_unbounded() && !system_.outputs.empty())
      wider = cut_at(system_, system_.posing.cuts, 4);
    for (std::size_t k = 0; k < count_; ++k) {
      CheckedSolution& mode = spectrum.modes[k];
      measure(mode, std::ranges::find_if(clusters_, [&](const Cluster& one) {
                      return k < one.first + one.count;
                    })->clearance);
      if (system_.statement->is_unbounded()) add_tails(system_, mode);
      if (wider) add_changes(*wider, mode);
      weigh_numbers(mode.finding, mode.numbers, tolerance_);
      if (mode.finding.status == Status::undefined_output ||
          (spectrum.finding.status != Status::undefined_output &&
           mode.finding.estimated_error >= spectrum.finding.estimated_error))
        spectrum.finding = mode.finding;
    }
    return spectrum;
  }

  // An eigenvalue that cannot be told from 0 is 0 for the outputs, such as its root.
  void measure(CheckedSolution& mode, double clearance) const {
    mode.numbers = numbers_of(system_, mode);
    NamedNumber eigenvalue = mode.numbers[0];
    eigenvalue.reach = clearance;
    if (eigenvalue.vanishes() && relative_error(eigenvalue, tolerance_) <= tolerance_ &&
        !system_.outputs.empty()) {
      std::vector<double>& value = mode.answer.pieces.back()[0].series;
      value = {3 * eigenvalue.error};
      const std::vector<double> moved = number_values(system_, Solution(mode.answer));
      value = {0};
      set_error(mode, system_.functions(), 0);
      mode.numbers = numbers_of(system_, mode);
      for (std::size_t n = 1; n < moved.size(); ++n) {
        mode.numbers[n].error += std::abs(moved[n] - mode.numbers[n].value);
        if (mode.numbers[n].value == 0) mode.numbers[n].reach = HUGE_VAL;
      }
    }
    mode.numbers[0] = eigenvalue;
  }

  // An output may go on gathering where the mode has decayed.
  static void add_changes(const System& wider, CheckedSolution& mode) {
    const std::vector<double> values = number_values(wider, Solution(mode.answer));
    for (std::size_t n = 1; n < values.size(); ++n)
      mode.numbers[n].error += 2 * std::abs(values[n] - mode.numbers[n].value);
  }

  System system_;
  Survey survey_;
  std::size_t asked_;
  std::size_t count_;
  double tolerance_;
  WorkBudget& budget_;
  double allowed_ = survey_share;
  bool is_surveyed_ = false;
  std::vector<Cluster> clusters_;
  std::complex<double> complex_;
  double continuum_ = 0;
  double looked_to_ = std::nan("");
};

}  // namespace

Spectrum lowest_modes(const System& whole, int count, double tolerance, WorkBudget& budget) try {
  return SpectrumSearch(whole, count, tolerance, budget).run();
} catch (const BudgetSpent&) {
  return {out_of_work(budget)};
}

}  // namespace emden
