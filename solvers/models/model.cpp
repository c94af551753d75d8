#include "solvers/models/model.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "problems/system/evolution_system.hpp"
#include "solvers/models/constrained_model.hpp"
#include "solvers/models/deep_network.hpp"
#include "solvers/models/shallow_network.hpp"
#include "solvers/models/trained_constants.hpp"

namespace emden {

void Model::sample_change(std::span<const double> /*weights*/, std::size_t /*index*/,
                          double /*moved*/, const Site& /*site*/) {
  throw std::logic_error("this model has no shortcut for one moved weight");
}

void Model::require_count(std::span<const double> weights) const {
  if (weights.size() == weight_count()) return;
  throw InputError(fmt::format("the number of weights is {}, and the network has {}",
                               weights.size(), weight_count()));
}

Solution Model::stored_solution(std::span<const double> stored) const {
  return solution(stored).with_weights(stored);
}

void require_trainable(const System& system) {
  const Statement& statement = *system.statement;
  if (statement.is_unbounded() || statement.eigenvalue)
    throw InputError(statement.eigenvalue ? "emden trains no network on an eigenproblem"
                                          : "a network needs a finite domain",
                     statement.eigenvalue ? "Use plain 'auto'. For one mode, list the eigenvalue "
                                            "under 'free', and add a condition that fixes its size."
                                          : "Use plain 'auto', or give the domain ends.");
  require_unfrozen(system);
  if (!statement.data.empty() && moves_an_end(statement, statement.free))
    throw InputError("a network cannot be fitted to data while an end is free",
                     "Use plain 'auto'.");
  if (!system.evolves()) return;
  // Without them, a small loss would belong to any of many functions.
  if (const std::optional<std::string> missing = missing_conditions(system))
    throw InputError(system.statement->equations[0].locate(0),
                     "conditions are missing: " + *missing, "Add them under 'conditions'.");
}

std::unique_ptr<Model> make_model(const System& system, const NetworkSetup& setup) {
  require_trainable(system);
  std::unique_ptr<Model> model;
  if (setup.layers == 0 && !system.evolves()) {
    model = std::make_unique<ShallowNetwork>(system, setup);
  } else {
    model = std::make_unique<DeepNetwork>(system, setup);
  }
  if (system.posing.sought.empty())
    return setup.constraints == Constraints::hard ? constrained(std::move(model), system)
                                                  : std::move(model);
  if (setup.constraints == Constraints::hard)
    throw InputError("hard constraints cannot be built into a network with free constants",
                     "Use constraints=soft.");
  return with_constants(std::move(model), system, setup.scaling);
}

}  // namespace emden
