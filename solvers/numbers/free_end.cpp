#include "solvers/numbers/free_end.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include <numbers>
#include <numeric>
#include "solvers/discretisation/square_problem.hpp"
#include "solvers/numbers/coordinates.hpp"
#include "solvers/verdict/defect_checks.hpp"

namespace emden {
namespace {

// How far to look, as multiples of the first length.
constexpr std::array event_reaches{1.0, 2.0, 4.0, 16.0, 256.0, 65536.0};

// The one condition that reads the right end, if that end is the only constant and no more.
std::optional<int> event_of(const System& system) {
  const Statement& statement = *system.statement;
  if (system.posing.sought.size() != 1 || system.posing.pin || statement.is_unbounded() ||
      statement.has_guess() || system.conditions.size() != conditions_needed(system))
    return std::nullopt;
  const std::vector<bool> is_open = open_parameters(statement.parameters, system.posing.sought);
  const auto holds_it = [&](const Expression& one) { return find_open(one, is_open) != nullptr; };
  const std::vector<Symbol>& end = statement.axes[0].right.postfix;
  if (end.size() != 1 || end[0].kind != Symbol::Kind::parameter ||
      end[0].index != system.posing.sought[0] || holds_it(statement.axes[0].left) ||
      std::ranges::any_of(statement.equations, holds_it) ||
      std::ranges::any_of(statement.definitions.expressions, holds_it) ||
      std::ranges::any_of(statement.history,
                          [&](const auto& one) { return one && holds_it(*one); }) ||
      std::ranges::count_if(statement.conditions, holds_it) != 1)
    return std::nullopt;
  return static_cast<int>(std::ranges::find_if(statement.conditions, holds_it) -
                          statement.conditions.begin());
}

bool starts_at_its_left_end(const System& open, WorkBudget& budget) {
  const CompiledSystem& compiled = CompiledSystem::of(open);
  return SquareProblem(compiled, 0, budget).origin == compiled.system.axis().left;
}

// That condition's residual, as a function of where a marched solution is ended.
class EventFunction final : private TrialFunction {
 public:
  EventFunction(const System& system, int condition, const Piecewise& marched)
      : collocation_(system, {{&system.conditions[condition], 1}}, {}, {{}, 16, 1.0 / 16}),
        marched_(marched) {}

  double operator()(double end) {
    end_ = end;
    double residual = 0;
    collocation_.evaluate(*this, {&residual, 1});
    return residual;
  }

  // How far off the root at the solution's end may be. The residual need not cross 0 with a slope,
  // as when a tank runs dry, so it is set against its error at each distance.
  double root_error(const ErrorBounds& errors, std::span<const double> scales) {
    const Axis axis = marched_.axis();
    const double residual = std::abs((*this)(axis.right));
    double worst = 0;
    for (int k = 2; k <= 25; ++k) {
      const double distance = axis.length() * std::pow(4, -k);
      const double size = std::abs((*this)(axis.right - distance));
      double error = residual;
      for (const Sensitivity& term : collocation_.linearise()) {
        const int u = term.site->unknown;
        const AxisMap map{axis.left, end_ - axis.left};
        term.for_each([&](std::size_t, int, int point, double slope) {
          if (u < std::ssize(scales))
            error += std::abs(slope) * (errors.at(u, term.order, map(term.site->x.data[point])) *
                                            std::pow(map.scale, term.order) +
                                        roundoff * scales[u]);
        });
      }
      worst = std::max(worst, 2 * distance * std::fmin(1.0, error / size));
    }
    return worst + 4 * roundoff * std::abs(axis.right);
  }

  // A root may also lie at the bottom of a dip between two samples.
  std::optional<double> first_root() {
    const std::vector<double> mesh = mesh_of(marched_);
    std::vector<double> x;
    // A condition may hold at the start too, as on landing. What is within rounding of that has no
    // sign.
    const double noise = 1e-11 * std::abs((*this)(std::lerp(mesh[0], mesh[1], 0.37)));
    for (int k = 12; k > 2; --k)
      if (const double point = std::lerp(mesh[0], mesh[1], std::pow(6, -k));
          std::abs((*this)(point)) > noise)
        x.push_back(point);
    std::array<double, 3> last{};
    double largest = 0;
    for (std::size_t i = 0, piece = 1; i < x.size() || piece < mesh.size(); ++i) {
      if (i == x.size()) {
        add_samples(mesh[piece - 1], mesh[piece], 0, x);
        ++piece;
      }
      last = {last[1], last[2], (*this)(x[i])};
      largest = std::fmax(largest, std::abs(last[2]));
      if (std::isnan(last[2]) && last[1] != 0) break;
      if (last[1] != 0 && (last[2] == 0 || (last[1] < 0) != (last[2] < 0)))
        return root_between(x[i - 1], x[i]);
      if (!(std::abs(last[1]) < std::min(std::abs(last[0]), std::abs(last[2])))) continue;
      const auto [share, bottom] = boost::math::tools::brent_find_minima(
          [&](double s) { return (*this)(std::lerp(x[i - 2], x[i], s)) / last[1]; }, 0.0, 1.0, 26);
      const double lowest = std::lerp(x[i - 2], x[i], share);
      if (bottom <= 0) return root_between(x[i - 2], lowest);
      // It may only touch.
      if (bottom * std::abs(last[1]) < 1e-11 * largest && std::abs(last[2]) > 1e-9 * largest)
        return lowest;
    }
    return std::nullopt;
  }

 private:
  // The condition may vary faster than the solution, so an interval is halved until a polynomial
  // holds it.
  void add_samples(double low, double high, int depth, std::vector<double>& x) {
    constexpr int count = 16;
    const std::vector<double> points = check_points(std::array{low, high}, count);
    std::array<double, 2> highest{};
    double size = 0;
    for (int i = 0; i <= count; ++i) {
      // At the very start the interval has no length.
      const double value = (*this)(i == 0 ? std::lerp(low, high, 1e-9) : points[i]);
      const double term = (i % 2 == 0 ? value : -value) * (i % count == 0 ? 0.5 : 1) / count;
      highest = {highest[0] + term, highest[1] + term * std::cos(std::numbers::pi * i / count)};
      size = std::max(size, std::abs(value));
    }
    if (depth < 12 && std::abs(highest[0]) + std::abs(highest[1]) > 1e-4 * size &&
        x.size() < 1'000'000) {
      add_samples(low, std::midpoint(low, high), depth + 1, x);
      return add_samples(std::midpoint(low, high), high, depth + 1, x);
    }
    std::copy_if(points.begin() + 1, points.end(), std::back_inserter(x),
                 [after = x.empty() ? low : x.back()](double point) { return point > after; });
  }

  double root_between(double low, double high) {
    std::uintmax_t iterations = 100;
    return boost::math::tools::toms748_solve(
               std::ref(*this), low, high, boost::math::tools::eps_tolerance<double>(), iterations)
        .first;
  }

  void sample(const Site& site) override {
    const AxisMap map{marched_.axis().left, end_ - marched_.axis().left};
    places_.resize(site.x.size);
    std::ranges::transform(site.x.values(), places_.begin(), map);
    const bool is_end = site.unknown == std::ssize(marched_.pieces);
    if (!is_end) sample_pieces(marched_.pieces[site.unknown], nullptr, places_, site.values);
    site.values.for_each([&](Order order, double* out) {
      for (std::size_t i = 0; i < site.x.size; ++i)
        out[i] = is_end ? end_ : out[i] * std::pow(map.scale, order.x);
    });
  }

  Collocation collocation_;
  const Piecewise& marched_;
  std::vector<double> places_;
  double end_ = 0;
};

class EventSearch {
 public:
  EventSearch(const System& system, int condition, double tolerance, WorkBudget& budget)
      : system_(system), condition_(condition), tolerance_(tolerance), budget_(budget) {}

  std::optional<CheckedSolution> run(const Neighbour* neighbour) {
    std::optional<CheckedSolution> failure;
    for (const double reach : reaches(neighbour)) {
      const std::optional<System> open = ended_at(reach);
      if (!open) break;
      if (!starts_at_its_left_end(*open, budget_)) return std::nullopt;
      CheckedSolution marched = budget_.with_share(budget_.max_work / 4, [&] {
        return std::move(solve_and_check(*open, tolerance_, budget_)[0]);
      });
      const std::optional<double> end =
          EventFunction(system_, condition_, marched.answer).first_root();
      if (const std::optional<System> closed = end ? ended_at(*end) : std::nullopt)
        return concluded(*closed);
      const bool has_ended = marched.errors.empty() || marched.finding.estimated_error > 1e-2;
      const bool has_faded = marched.finding.status == Status::inaccurate ||
                             marched.finding.status == Status::out_of_work;
      if (has_ended && (!failure || !has_faded))
        return carried_over(std::move(marched), *open, system_);
      if (!has_ended || !std::isnan(marched.finding.where))
        failure = {carried_over(marched, *open, system_).answer,
                   {.status = Status::never_met,
                    .where = has_ended ? marched.finding.where : open->axis().right,
                    .condition = static_cast<std::size_t>(condition_)}};
      if (has_ended) break;
    }
    return failure;
  }

 private:
  // A march is dear past the end, so the first stops just beyond where a neighbour's was.
  [[nodiscard]] std::vector<double> reaches(const Neighbour* neighbour) const {
    const Axis first = written_axis(system_.statement->axes[0], system_.parameters);
    std::vector<double> ends;
    if (neighbour != nullptr)
      if (const double end = constants_in(system_, *neighbour->terms[0].function)[0].second;
          end > first.left)
        ends.push_back(std::lerp(first.left, end, 1.03));
    for (const double reach : event_reaches)
      if (const double end = first.left + reach * first.length(); ends.empty() || end > ends.back())
        ends.push_back(end);
    return ends;
  }

  // Nothing if the statement has no meaning so far out, as past the end of a table.
  [[nodiscard]] std::optional<System> ended_at(double end) const try {
    return reposed(system_, {.left_out = {condition_}, .has_outputs = false},
                   {{system_.posing.sought[0], end}});
  } catch (const InputError&) {
    return std::nullopt;
  }

  CheckedSolution concluded(const System& closed) {
    CheckedSolution found = std::move(solve_and_check(closed, tolerance_, budget_)[0]);
    if (found.errors.empty()) return carried_over(std::move(found), closed, system_);
    const double error =
        EventFunction(system_, condition_, found.answer).root_error(found.errors, found.scales);
    found = carried_over(std::move(found), closed, system_);
    set_error(found, system_.functions(), error);
    add_drift(found.errors, Solution(found.answer), {0, error / closed.axis().length()},
              system_.functions());
    return found;
  }

  const System& system_;
  int condition_;
  double tolerance_;
  WorkBudget& budget_;
};

}  // namespace

bool ends_at_an_event(const System& system, WorkBudget& budget) {
  const std::optional<int> condition = event_of(system);
  return condition &&
         starts_at_its_left_end(reposed(system, {.left_out = {*condition}, .has_outputs = false}),
                                budget);
}

std::optional<CheckedSolution> solve_to_first_event(const System& system, double tolerance,
                                                    WorkBudget& budget,
                                                    const Neighbour* neighbour) {
  const std::optional<int> condition = event_of(system);
  return condition ? EventSearch(system, *condition, tolerance, budget).run(neighbour)
                   : std::nullopt;
}

}  // namespace emden
