#include "solvers/spectrum/spectrum.hpp"

#include <algorithm>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/numbers/tails.hpp"
#include "solvers/spectrum/polish.hpp"
#include "solvers/verdict/findings.hpp"

namespace emden {
namespace {

// What a surveyed mode may lack at first. Its eigenvalue is then off by about the square.
constexpr double survey_share = 1e-3;
// A mode that has not decayed by this many times the last one's reach belongs to the continuum.
constexpr double continuum_reach = 1e3;
constexpr double farthest_reach = 1e5;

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
      std::optional<PolishedModes> polished =
          polish(system_, survey_, clusters_, accuracy, tolerance_, budget_);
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
  void move_cuts(double factor) {
    system_ = cut_at(system_, system_.posing.cuts, factor);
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
    for (double reach = 1, factor = 4;; reach *= factor, factor = std::min(2 * factor, 16.0)) {
      if (const auto failure = survey_.resolve(count_, allowed_)) return failure;
      is_surveyed_ = true;
      const std::vector<double>& shares = survey_.far_shares();
      const auto found = static_cast<std::size_t>(
          std::ranges::find_if(shares, [](double share) { return share > 5 * tuning::rough; }) -
          shares.begin());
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

      move_cuts(factor);
    }
  }

  // A cluster is resolved whole.
  std::optional<Finding> survey_clusters() {
    for (std::size_t wanted = count_;;) {
      if (!std::exchange(is_surveyed_, true) || wanted > count_)
        if (const auto failure = survey_.resolve(wanted, allowed_)) return failure;
      count_ = std::min(count_, survey_.pairs().size());
      clusters_ = clusters_of(survey_.pairs(), count_);
      const std::size_t needed = clusters_.back().first + clusters_.back().count;
      if (std::exchange(wanted, needed) >= needed) break;
    }
    for (const Cluster& cluster : clusters_)
      if (const std::complex<double> value = survey_.pairs()[cluster.first].value;
          cluster.count == 1 && value.imag() != 0)
        return Finding{.status = Status::complex_eigenvalues,
                       .modes = cluster.first,
                       .next_eigenvalue = {value.real(), std::abs(value.imag())}};
    return std::nullopt;
  }

  Spectrum concluded(PolishedModes polished) {
    Spectrum spectrum{{.status = Status::solved, .estimated_error = 0}, std::move(polished.modes)};
    spectrum.modes.resize(count_);
    std::optional<System> wider;
    if (system_.statement->is_unbounded() && !system_.outputs.empty())
      wider = cut_at(system_, system_.posing.cuts, 4);
    for (std::size_t k = 0; k < count_; ++k) {
      CheckedSolution& mode = spectrum.modes[k];
      mode.numbers = numbers_of(system_, mode);
      mode.numbers[0].reach = std::ranges::find_if(clusters_, [&](const Cluster& one) {
                                return k < one.first + one.count;
                              })->clearance;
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
