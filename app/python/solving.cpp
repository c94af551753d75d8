#include <fmt/format.h>

#include "app/python/bindings.hpp"
#include "core/workers.hpp"
#include "suite/solve/solve.hpp"

namespace emden {
namespace {

SolveResult solve_until_interrupted(py::handle given, const std::string& solver, std::uint64_t seed,
                                    double tolerance, std::optional<int> neurons,
                                    const std::optional<std::string>& activation,
                                    std::optional<int> points, std::optional<std::int64_t> budget) {
  const Problem problem = as_problem(given);
  const py::gil_scoped_release release;
  SolveResult result;
  const auto work = [&](std::int64_t, const std::atomic<bool>& cancel) {
    result =
        solve(problem, {solver, seed, tolerance, neurons, activation, points, budget, &cancel});
  };
  work_through(1, 1, work, [](std::int64_t) { check_for_interrupt(); });
  return result;
}

template <class Member>
auto from_verdict(Member member) {
  return [member](const SolveResult& self) { return self.verdict.*member; };
}

}  // namespace

void bind_solving(py::module_& module) {
  py::class_<SolveResult>(module, "Result")
      .def_property_readonly("solved", from_verdict(&Verdict::solved))
      .def_property_readonly("status",
                             [](const SolveResult& self) { return to_string(self.verdict.status); })
      .def_property_readonly("reason", from_verdict(&Verdict::reason))
      .def_property_readonly("advice", from_verdict(&Verdict::advice))
      .def_property_readonly("estimated_error", from_verdict(&Verdict::estimated_error))
      .def_readonly("solution", &SolveResult::solution)
      .def_readonly("max_error", &SolveResult::max_error)
      .def_readonly("loss", &SolveResult::loss)
      .def_readonly("evaluations", &SolveResult::evaluations)
      .def_readonly("seconds", &SolveResult::seconds)
      .def("__repr__", [](const SolveResult& self) {
        return fmt::format("<emden.Result of {} on {}, {}: {}>", self.solver, self.problem,
                           self.verdict.solved ? "solved" : "NOT solved", self.verdict.reason);
      });
  const SolveOptions usual;
  module.def("solve", solve_until_interrupted, "Solves a problem. Check the result's `solved`.",
             py::arg("problem"), py::arg("solver") = usual.solver, py::kw_only(),
             py::arg("seed") = usual.seed, py::arg("tolerance") = usual.tolerance,
             py::arg("neurons") = py::none(), py::arg("activation") = py::none(),
             py::arg("points") = py::none(), py::arg("budget") = py::none());
}

}  // namespace emden
