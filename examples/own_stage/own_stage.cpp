// Enters a stage of one's own and a pagmo algorithm in a study, against pso+slsqp.
// Usage: own_stage RESULTS_DIRECTORY

#include <emden/emden.hpp>
#include <iostream>
#include <pagmo/algorithms/cmaes.hpp>

namespace {

// A (1+1) evolution strategy with the one-fifth rule. The objective keeps the best point, and ends
// the loop by throwing when the budget is spent.
emden::Stop one_plus_one(emden::Objective& objective, const emden::Options& options,
                         emden::Seed seed) {
  emden::Random random(seed.value);
  double step = options.number("step");
  std::vector<double> parent = objective.start();
  double loss = objective.loss(parent);
  while (step > 1e-12) {
    std::vector<double> child = parent;
    for (double& weight : child) weight += random.uniform(-step, step);
    objective.clamp(child);
    const double child_loss = objective.loss(child);
    step *= child_loss < loss ? 1.5 : 0.9;
    if (child_loss < loss) std::tie(parent, loss) = std::tie(child, child_loss);
    objective.count_iteration();
  }
  return emden::Stop::converged;
}

}  // namespace

int main(int count, char** arguments) try {
  const std::string out = count > 1 ? arguments[1] : "results";
  emden::RunOptions options;
  options.stages.add({.name = "one-plus-one",
                      .kind = emden::StageKind::local,
                      .summary = "(1+1) evolution strategy, version 1",
                      .options = {emden::Option::number("step", 0.1, 1e-6, 10, "the first step")},
                      .run = one_plus_one});
  options.stages.add(emden::pagmo_stage("my-cmaes", pagmo::algorithm(pagmo::cmaes(100)), 20));

  emden::StudyPlan plan;
  plan.problems = {"ho-nsdm-1", "pantograph-1"};
  plan.solvers = {"one-plus-one", "one-plus-one(step=1)+slsqp", "my-cmaes", "pso+slsqp"};
  plan.runs = 8;
  plan.budget = 1000;
  const auto done = emden::run_study(emden::make_study(plan, options.stages), out, options);

  const auto report = emden::write_report(emden::read_results({out}), out);
  std::cout << report.summary << "Report: " << report.page.string() << '\n';
  return done.failed > 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
