#include "solvers/numbers/cut_change.hpp"

#include <algorithm>
#include <numeric>

#include "solvers/collocation/constants.hpp"
#include "solvers/numbers/gaps.hpp"
#include "solvers/numbers/measure.hpp"
#include "solvers/numbers/tails.hpp"

namespace emden {
namespace {

class CutComparison {
 public:
  CutComparison(const AtCut& last, const Piecewise& extended, const AtCut& next,
                std::array<double, 2> first)
      : last_(last),
        next_(next),
        system_(next.system),
        origin_(cut_origin(system_)),
        first_(first) {
    change_.gaps = gaps_between(next.found.answer, extended, next.found.errors);
    x_ = piece_samples(change_.gaps.mesh);
  }

  CutChange run(double tolerance) {
    for (int u = 0; u < system_.functions(); ++u) compare(u, 0, std::nullopt);
    change_.functions = change_.worst;
    for (const Structure::ConditionProbe& probe : system_.structure.condition_probes)
      if (probe.unknown < system_.functions() && probe.x != origin_ &&
          (probe.x == system_.axis().left || probe.x == system_.axis().right))
        compare(probe.unknown, std::min(probe.order, system_.structure.orders[probe.unknown]),
                probe.condition);
    for (std::size_t k = 0; k < next_.found.numbers.size(); ++k) {
      NamedNumber number = next_.found.numbers[k];
      const NamedNumber& before = last_.found.numbers[k];
      number.error =
          std::max(0.0, std::abs(number.value - before.value) - number.error - before.error);
      if (std::isfinite(number.value))
        note(std::min(1.0, relative_error(number, tolerance)), number.name, std::nullopt);
    }
    if (change_.worst < tuning::noise / 10) change_.worst = 0;
    return std::move(change_);
  }

 private:
  // An unknown that grows without bound is held to its size at each point.
  void compare(int unknown, int order, std::optional<std::size_t> condition) {
    const std::vector<double>& mesh = change_.gaps.mesh;
    const std::vector<double> sizes =
        largest_by_piece(next_.found.answer.evaluate(unknown, x_, order));
    const auto share_of_first = [&](std::size_t piece) {
      const double x = std::midpoint(mesh[piece], mesh[piece + 1]) - origin_;
      return std::abs(x) / first_.at(x < 0 ? 0 : 1);
    };
    double scale = 0;
    for (std::size_t piece = 0; piece < sizes.size(); ++piece)
      if (share_of_first(piece) <= 1) scale = std::max(scale, sizes[piece]);
    double worst = 0;
    for (std::size_t piece = 0; piece < sizes.size(); ++piece) {
      const double x = std::midpoint(mesh[piece], mesh[piece + 1]);
      const double excess = change_.gaps.at(unknown, order, x) -
                            next_.found.errors.at(unknown, order, x) -
                            last_.found.errors.at(unknown, order, x);
      if (!(excess > 0)) continue;
      const double relative = excess / std::max({scale, sizes[piece], excess});
      worst = std::max(worst, relative);
      if (order == 0 && share_of_first(piece) < 0.25)
        change_.near = std::max(change_.near, relative);
    }
    note(worst, system_.unknowns[unknown] + std::string(order, '\''), condition);
  }

  // A condition that is far from holding is the cause of all else.
  void note(double relative, const std::string& name, std::optional<std::size_t> condition) {
    const bool is_cause = condition && relative > 0.1;
    if (is_cause || (relative > change_.worst && !change_.condition)) {
      change_.name = name;
      change_.condition = is_cause ? condition : std::nullopt;
    }
    change_.worst = std::max(change_.worst, relative);
  }

  const AtCut& last_;
  const AtCut& next_;
  const System& system_;
  double origin_;
  std::array<double, 2> first_;
  std::vector<double> x_;
  CutChange change_;
};

// Between the last two cuts the newer answer is no better than where the older one ended.
void spread_outwards(ErrorBounds& gaps, double origin, std::array<double, 2> from) {
  for (int u = 0; u < std::ssize(gaps.errors); ++u) {
    const std::size_t levels = gaps.levels(u);
    std::vector<double>& own = gaps.errors[u];
    for (std::size_t i = levels; i < own.size(); ++i)
      if (gaps.mesh[i / levels] >= origin + from[1] && from[1] > 0)
        own[i] = std::max(own[i], own[i - levels]);
    for (std::size_t i = own.size() - levels; i-- > 0;)
      if (gaps.mesh[i / levels + 1] <= origin - from[0] && from[0] > 0)
        own[i] = std::max(own[i], own[i + levels]);
  }
}

}  // namespace

CutChange change_between(const AtCut& last, const Piecewise& extended, const AtCut& next,
                         std::array<double, 2> first, double tolerance) {
  CutChange change = CutComparison(last, extended, next, first).run(tolerance);
  spread_outwards(change.gaps, cut_origin(next.system), last.system.posing.cuts);
  return change;
}

}  // namespace emden
