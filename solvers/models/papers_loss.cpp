#include "solvers/models/papers_loss.hpp"

#include <cmath>
#include "solvers/models/redrawn_loss.hpp"

namespace emden {

std::unique_ptr<CollocationLoss> make_papers_loss(const System& system, const NetworkSetup& setup) {
  std::unique_ptr<Model> model = make_model(system, setup);
  const System& posed = model->posed(system);
  const LossLayout layout{&posed, posed.equations, setup, model->batch_size()};
  if (setup.sampling == Sampling::residual)
    return std::make_unique<RedrawnLoss>(std::move(model), layout);
  return std::make_unique<CollocationLoss>(std::move(model), layout.batches(1));
}

// The relaxed equations, since rounding may take y^1.5 of a y just below 0. Nested integrals would
// cost the square of the mesh.
double papers_loss(const System& system, const Solution& solution, const NetworkSetup& setup) {
  // A classical answer in x and t has no derivatives to put into the equations.
  if ((system.evolves() && solution.neuron_count() == 0) || system.statement->is_unbounded() ||
      solution.unknowns().size() != system.unknowns.size())
    return std::nan("");
  LossLayout layout{&system, system.evolves() ? system.equations : system.weighted_relaxed, setup};
  if (!system.structure.nested_integrals) layout.breaks = solution.mesh();
  const std::unique_ptr<TrialFunction> trial = solution.trial_function();
  double sum = 0;
  for (ScaledResiduals& batch :
       layout.batches(setup.sampling == Sampling::residual ? validation_factor : 1))
    sum += batch.sum_of_squares(*trial);
  return sum;
}

}  // namespace emden
