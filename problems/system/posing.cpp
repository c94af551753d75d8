#include "problems/system/posing.hpp"

#include <cmath>

namespace emden {

Axis written_axis(const WrittenAxis& written, std::span<const Constant> parameters) {
  const auto value_of = [&](const Expression& end) {
    return end.is_infinite() ? end.postfix[0].value * HUGE_VAL
                             : constant_value(end, parameters).value;
  };
  Axis axis{written.variable, value_of(written.left), value_of(written.right)};
  const double length = axis.length();
  if (!(length > 0))
    throw InputError(written.left.locate(0), "the domain's left end must be below its right end");
  if (!written.left.is_infinite() && !written.right.is_infinite() &&
      (length > 1e100 || length < 1e-100 || length < 1e-9 * std::abs(axis.left)))
    throw InputError(written.left.locate(0),
                     "this domain is too long or too short for double precision",
                     "Shift or rescale the variable.");
  return axis;
}

bool moves_an_end(const Statement& statement, std::span<const int> sought) {
  const std::vector<bool> is_open = open_parameters(statement.parameters, sought);
  return find_open(statement.axes[0].left, is_open) != nullptr ||
         find_open(statement.axes[0].right, is_open) != nullptr;
}

Axis posed_axis(const Statement& statement, std::span<const Constant> parameters,
                const Posing& posing) {
  Axis axis = written_axis(statement.axes[0], parameters);
  if (moves_an_end(statement, posing.sought)) {
    if (axis.is_bounded()) return {axis.variable, 0, 1};
    (std::isfinite(axis.left) ? axis.left : axis.right) = 0;
  }
  const double origin = axis.origin();
  if (std::isinf(axis.left)) axis.left = origin - posing.cuts[0];
  if (std::isinf(axis.right)) axis.right = origin + posing.cuts[1];
  return axis;
}

Frame make_frame(Graph& graph, const Statement& statement, std::span<const Constant> parameters,
                 std::span<const int> sought, const Axis& axis) {
  std::vector<double> values;
  for (const int parameter : sought) values.push_back(parameters[parameter].value);
  Frame frame(graph, statement.parameters, sought, static_cast<int>(statement.unknowns.size()),
              std::move(values), {axis.left, axis.right});
  const auto node_for = [&](const Expression& end) {
    return end.is_infinite() ? no_node
                             : lower(end, {.parameters = parameters, .frame = &frame}, graph).root;
  };
  frame.set_ends({node_for(statement.axes[0].left), node_for(statement.axes[0].right)});
  return frame;
}

}  // namespace emden
