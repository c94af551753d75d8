#include "solvers/numbers/coordinates.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/numbers/gaps.hpp"

namespace emden {
namespace {

template <class Function>
Assignments constants_of(const System& system, const Function& posed) {
  Assignments constants;
  const double x = system.axis().left;
  for (const int parameter : system.posing.sought)
    constants.emplace_back(
        parameter,
        posed.evaluate(system.functions() + static_cast<int>(constants.size()), {&x, 1})[0]);
  return constants;
}

}  // namespace

Assignments constants_in(const System& system, const Piecewise& posed) {
  return constants_of(system, posed);
}

Assignments constants_in(const System& system, const Solution& posed) {
  return constants_of(system, posed);
}

std::optional<AxisMap> written_map(const System& system, const Assignments& constants) try {
  if (!moves_an_end(*system.statement, system.posing.sought)) return AxisMap{};
  const Axis axis = written_axis(system.statement->axes[0], parameters_with(system, constants));
  return AxisMap{axis.origin(), axis.is_bounded() ? axis.length() : 1};
} catch (const InputError&) {
  return std::nullopt;
}

ErrorBounds written_errors(const System& system, const Solution& posed, const ErrorBounds& errors) {
  if (errors.empty()) return {};
  const Assignments constants = constants_in(system, posed);
  const AxisMap map = written_map(system, constants).value_or(AxisMap{});
  AxisMap blur{0, 0};
  for (int k = 0; k < std::ssize(constants) && !map.is_identity(); ++k) {
    Assignments moved = constants;
    moved[k].second += errors.at(system.functions() + k, 0, errors.mesh[0]);
    const AxisMap other = written_map(system, moved).value_or(map);
    blur = {blur.origin + std::abs(other.origin - map.origin),
            blur.scale + std::abs(other.scale - map.scale)};
  }
  ErrorBounds own = errors;
  own.errors.resize(system.functions());
  if (blur.origin + blur.scale > 0)
    add_drift(own, posed, {blur.origin / map.scale, blur.scale / map.scale}, system.functions());
  return own.mapped(map);
}

CheckedSolution carried_over(CheckedSolution answer, const System& from, const System& to) {
  const Assignments found = constants_in(from, answer.answer);
  const std::vector<Constant> values = parameters_with(from, found);
  Assignments constants;
  for (const int parameter : to.posing.sought)
    constants.emplace_back(parameter, values[parameter].value);
  const AxisMap out = written_map(from, found).value_or(AxisMap{});
  const AxisMap in = written_map(to, constants).value_or(AxisMap{}).inverse();
  const bool both_move = moves_an_end(*from.statement, from.posing.sought) &&
                         moves_an_end(*to.statement, to.posing.sought);
  const AxisMap map = both_move ? AxisMap{} : AxisMap{in(out.origin), in.scale * out.scale};

  const ErrorBounds errors = answer.errors;
  const auto functions = static_cast<std::size_t>(to.functions());
  answer.answer.unknowns.resize(functions);
  answer.answer.pieces.resize(functions);
  answer.answer = mapped(std::move(answer.answer), map);
  answer.errors = answer.errors.mapped(map);
  answer.errors.errors.resize(answer.errors.empty() ? 0 : functions);
  answer.scales.resize(functions);
  std::erase_if(answer.finding.vanishing,
                [&](const auto& zero) { return zero.first >= to.functions(); });
  for (const auto& [parameter, value] : constants) {
    const auto sought =
        std::ranges::find(from.posing.sought, parameter) - from.posing.sought.begin();
    append_constant(
        answer, to.statement->parameters[parameter].name, value,
        sought < std::ssize(from.posing.sought)
            ? errors.at(from.functions() + static_cast<int>(sought), 0, from.axis().left)
            : 0);
  }
  return answer;
}

void append_constant(CheckedSolution& answer, const std::string& name, double value, double error) {
  const Axis axis = answer.answer.axis();
  answer.answer.unknowns.push_back(name);
  answer.answer.pieces.push_back({{axis.left, axis.right, 0, 1, {value}, {}}});
  answer.scales.push_back(std::abs(value));
  if (!answer.errors.empty()) answer.errors.errors.emplace_back(answer.errors.pieces(), error);
}

void add_drift(ErrorBounds& errors, const Solution& posed, const AxisMap& drift, int functions) {
  const std::vector<double> s = piece_samples(errors.mesh);
  for (int u = 0; u < functions; ++u) {
    for (int order = 0, levels = static_cast<int>(errors.levels(u)); order < levels; ++order) {
      const std::vector<double> sizes = largest_by_piece(posed.evaluate(u, s, order));
      const std::vector<double> slopes =
          largest_by_piece(posed.evaluate(u, s, std::min(order + 1, max_order)));
      for (std::size_t piece = 0; piece < slopes.size(); ++piece)
        errors.errors[u][piece * levels + order] +=
            slopes[piece] * drift(std::abs(errors.mesh[piece + 1])) +
            order * sizes[piece] * drift.scale;
    }
  }
}

void set_error(CheckedSolution& answer, int unknown, double error) {
  answer.errors.errors[unknown].assign(answer.errors.pieces(), error);
}

}  // namespace emden
