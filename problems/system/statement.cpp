#include "problems/system/statement.hpp"

#include <fmt/format.h>

namespace emden {

std::vector<Constant> parameter_values(std::span<const Parameter> parameters,
                                       const Assignments& given) {
  enum class State { waiting, begun, known };
  std::vector<State> states(parameters.size(), State::waiting);
  std::vector<Constant> values(parameters.size());
  for (const auto& [index, value] : given) {
    values[index] = {value};
    states[index] = State::known;
  }
  const auto evaluate = [&](const auto& self, std::size_t index) -> void {
    const Parameter& parameter = parameters[index];
    if (states[index] == State::known) return;
    if (states[index] == State::begun) {
      throw InputError(parameter.definition.locate(0),
                       fmt::format("the parameter '{}' is defined in a circle", parameter.name),
                       "Give one of the parameters a number.");
    }
    states[index] = State::begun;
    for (const Symbol& symbol : parameter.definition.postfix)
      if (symbol.kind == Symbol::Kind::parameter) self(self, symbol.index);
    values[index] = constant_value(parameter.definition, values);
    states[index] = State::known;
  };
  for (std::size_t index = 0; index < parameters.size(); ++index) evaluate(evaluate, index);
  return values;
}

}  // namespace emden
