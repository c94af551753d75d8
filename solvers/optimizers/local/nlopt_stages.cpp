#include "solvers/optimizers/local/nlopt_stages.hpp"

#include <algorithm>
#include <utility>

#include "solvers/optimizers/local/nlopt_run.hpp"

namespace emden {
namespace {

Stage local_stage(const char* name, const char* summary, nlopt_algorithm algorithm,
                  std::vector<Option> options) {
  constexpr double most = 1e15;
  options.insert(
      options.end(),
      {Option::integer("iterations", 0, 0, most, "limit on iterations; 0 is none"),
       Option::integer("evaluations", 0, 0, most, "limit on evaluations; 0 is none"),
       Option::number("target", 0, 0, most, "stop at this loss"),
       Option::number("ftol", 0, 0, most, "stop when an iteration changes the loss by less"),
       Option::number("xtol", 0, 0, most, "stop when an iteration changes every weight by less"),
       Option::choice("resume", {"true", "false"},
                      "go on from the best point when NLopt gives up after making progress")});
  return {name, StageKind::local, summary, std::move(options),
          [algorithm](Objective& objective, const Options& chosen, Seed seed) {
            return run_nlopt(algorithm, objective, chosen, seed);
          }};
}

Option gradient() {
  return Option::choice("gradient", {"exact", "differences"}, "how the gradient is computed");
}

Stage papers_refiner(const char* name, const char* summary) {
  Stage stage = local_stage(name, summary, NLOPT_LD_SLSQP, {gradient()});
  for (const auto& [option, value] : {std::pair{"gradient", "differences"},
                                      {"iterations", "1200"},
                                      {"evaluations", "260000"},
                                      {"target", "1e-20"},
                                      {"ftol", "1e-19"},
                                      {"xtol", "1e-20"},
                                      {"resume", "false"}}) {
    std::ranges::find(stage.options, option, &Option::name)->set(value);
  }
  return stage;
}

}  // namespace

std::vector<Stage> nlopt_stages() {
  // NLopt would take a quarter of the bounds' width, and so throw away the start.
  const Option step = Option::number("step", 0.1, 1e-12, 1, "first step, as a part of the range");
  const Option memory = Option::integer("memory", 50, 1, 1000, "earlier steps that it remembers");
  return {
      papers_refiner("asa", "paper 1's active-set refiner: SLSQP with forward differences"),
      papers_refiner("sqp", "paper 2's SQP refiner: SLSQP with forward differences"),
      local_stage("slsqp", "sequential least-squares quadratic programming", NLOPT_LD_SLSQP,
                  {gradient()}),
      local_stage("lbfgs", "limited-memory BFGS", NLOPT_LD_LBFGS, {gradient(), memory}),
      local_stage("mma", "method of moving asymptotes", NLOPT_LD_MMA, {gradient()}),
      local_stage("tnewton", "preconditioned truncated Newton", NLOPT_LD_TNEWTON_PRECOND_RESTART,
                  {gradient(), memory}),
      local_stage("bobyqa", "Powell's quadratic models, without derivatives", NLOPT_LN_BOBYQA,
                  {step}),
      local_stage("nelder-mead", "Nelder-Mead simplex", NLOPT_LN_NELDERMEAD, {step}),
      local_stage("subplex", "Nelder-Mead on a sequence of subspaces", NLOPT_LN_SBPLX, {step}),
  };
}

}  // namespace emden
