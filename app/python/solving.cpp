#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/python/bindings.hpp"
#include "core/text.hpp"
#include "core/workers.hpp"
#include "solvers/solver_table.hpp"
#include "suite/solve/follow.hpp"
#include "suite/solve/solve.hpp"
#include "suite/solve/tabulate.hpp"

namespace emden {
namespace {

// A result whose scores are worked out when they are first read.
class Result {
 public:
  Result(py::object problem, SolveResult result)
      : problem_(std::move(problem)), result_(std::move(result)) {}

  [[nodiscard]] const SolveResult& plain() const { return result_; }
  const SolveResult& scored() {
    if (!std::exchange(is_scored_, true) && varied.empty())
      score(problem_.cast<const Problem&>(), result_);
    return result_;
  }
  [[nodiscard]] std::vector<Result> with_answers(const std::vector<Judged>& answers) const {
    SolveResult own = result_;
    own.others.clear();
    own.modes.clear();
    own.discrepancy.clear();
    std::vector<Result> found;
    for (const Judged& answer : answers) {
      own.take(answer);
      found.emplace_back(problem_, own);
    }
    return found;
  }

  py::dict varied;  // the parameters of a table's row

 private:
  py::object problem_;
  SolveResult result_;
  bool is_scored_ = false;
};

// The classical solver looks for Ctrl-C itself. Training needs a thread, so that this one can.
void until_interrupted(SolveOptions options,
                       const std::function<void(const SolveOptions&)>& solve) {
  const py::gil_scoped_release release;
  if (!options.neurons && std::ranges::any_of(named_solvers(), [&](const NamedSolver& named) {
        return named.solver->identity().name == options.solver;
      })) {
    options.watch = [](double, double) { check_for_interrupt(); };
    return solve(options);
  }
  const auto work = [&](std::int64_t, const std::atomic<bool>& cancel) {
    options.cancel = &cancel;
    solve(options);
  };
  work_through(1, 1, work, [](std::int64_t) { check_for_interrupt(); });
}

py::object problem_object(const py::object& given) {
  return py::isinstance<Problem>(given) ? given : py::cast(as_problem(given));
}

Result solve_problem(const py::object& given, const std::string& solver, std::uint64_t seed,
                     double tolerance, std::optional<int> neurons,
                     const std::optional<std::string>& activation, std::optional<int> points,
                     std::optional<std::int64_t> budget, double effort, bool solutions,
                     const std::optional<std::vector<double>>& times, std::optional<int> modes) {
  const py::object problem = problem_object(given);
  const auto& own = problem.cast<const Problem&>();
  SolveResult result;
  until_interrupted({.solver = solver,
                     .seed = seed,
                     .tolerance = tolerance,
                     .neurons = neurons,
                     .activation = activation,
                     .points = points,
                     .budget = budget,
                     .effort = effort,
                     .lists_solutions = solutions,
                     .times = times.value_or(std::vector<double>()),
                     .modes = modes},
                    [&](const SolveOptions& options) { result = solve_unscored(own, options); });
  return {problem, std::move(result)};
}

std::vector<Result> tabulate_problem(const py::object& given, const py::dict& values,
                                     const std::string& solver, std::uint64_t seed,
                                     double tolerance, double effort, std::optional<int> modes) {
  const py::object problem = problem_object(given);
  const auto& own = problem.cast<const Problem&>();
  std::vector<ParameterList> lists;
  for (const auto& [name, list] : values) {
    const Array numbers = as_array(list);
    lists.push_back({py::str(name), {numbers.data(), numbers.data() + numbers.size()}});
  }
  ParameterTable table;
  until_interrupted(
      {.solver = solver, .seed = seed, .tolerance = tolerance, .effort = effort, .modes = modes},
      [&](const SolveOptions& options) { table = tabulate(own, lists, options); });
  std::vector<Result> rows;
  for (ParameterTable::Row& row : table.rows) {
    rows.emplace_back(problem, std::move(row.result));
    for (std::size_t k = 0; k < row.values.size(); ++k)
      rows.back().varied[py::str(table.parameters[k])] = row.values[k];
  }
  return rows;
}

FollowResult follow_problem(const py::object& given, const std::string& parameter, double start,
                            double end, std::optional<int> folds, double tolerance, double effort) {
  const Problem problem = as_problem(given);
  const py::gil_scoped_release release;
  return follow(problem, {parameter, start, end, folds, tolerance, effort, nullptr,
                          [](double, double) { check_for_interrupt(); }});
}

auto from_numbers(double NamedNumber::*part) {
  return [part](const Result& self) {
    py::dict named;
    for (const NamedNumber& number : self.plain().numbers)
      if (part != &NamedNumber::standard_error || self.plain().fit)
        named[py::str(number.name)] = number.*part;
    return named;
  };
}

// For each number, an array along the branch.
auto along_branch(double NamedNumber::*part) {
  return [part](const FollowResult& self) {
    py::dict named;
    for (std::size_t n = 0; !self.points.empty() && n <= self.points[0].numbers.size(); ++n) {
      const auto number_of = [&](const FollowResult::Point& point) {
        return n == 0 ? point.parameter : point.numbers[n - 1];
      };
      std::vector<double> values;
      for (const FollowResult::Point& point : self.points) values.push_back(number_of(point).*part);
      named[py::str(number_of(self.points[0]).name)] = to_array(values);
    }
    return named;
  };
}

void bind_branches(py::module_& module) {
  py::class_<FollowResult>(module, "Branch")
      .def_property_readonly("solved", [](const FollowResult& self) { return self.verdict.solved; })
      .def_property_readonly(
          "status", [](const FollowResult& self) { return to_string(self.verdict.status); })
      .def_property_readonly("reason", [](const FollowResult& self) { return self.verdict.reason; })
      .def_property_readonly("advice", [](const FollowResult& self) { return self.verdict.advice; })
      .def_property_readonly("estimated_error",
                             [](const FollowResult& self) { return self.verdict.estimated_error; })
      .def_property_readonly("end", [](const FollowResult& self) { return to_string(self.end); })
      .def_property_readonly("folds", &FollowResult::folds)
      .def_property_readonly("numbers", along_branch(&NamedNumber::value))
      .def_property_readonly("number_errors", along_branch(&NamedNumber::error))
      .def_property_readonly("solutions",
                             [](const FollowResult& self) {
                               std::vector<Solution> solutions;
                               for (const FollowResult::Point& point : self.points)
                                 solutions.push_back(point.solution);
                               return solutions;
                             })
      .def("__repr__", [](const FollowResult& self) {
        return fmt::format("<emden.Branch of {} with {}, {}: {}>", self.problem,
                           counted(self.folds().size(), "fold"),
                           self.verdict.solved ? "solved" : "NOT solved", self.verdict.reason);
      });
  const FollowOptions usual;
  module.def("follow", follow_problem,
             "Follows a branch round its folds. Check the result's `solved`.", py::arg("problem"),
             py::arg("parameter"), py::arg("start"), py::arg("end"), py::kw_only(),
             py::arg("folds") = py::none(), py::arg("tolerance") = usual.tolerance,
             py::arg("effort") = usual.effort);
}

template <class Member>
auto from_verdict(Member member) {
  return [member](const Result& self) { return self.plain().verdict.*member; };
}

template <class Member>
auto from_result(Member member) {
  return [member](const Result& self) { return self.plain().*member; };
}

template <class Member>
auto from_scores(Member member) {
  return [member](Result& self) { return self.scored().*member; };
}

py::object errors_at(const Result& self, py::handle x, const py::object& second,
                     const std::optional<std::string>& unknown, const py::object& t) {
  const Query query(self.plain().solution, x, second, unknown, t);
  std::vector<double> errors = query.values(self.plain().solution);
  const double* const along = query.t ? query.t->data() : query.x.data();
  for (std::size_t i = 0; i < errors.size(); ++i)
    errors[i] = self.plain().errors.at(query.unknown, query.derivative, along[i]);
  return query.t ? query.shaped(errors) : to_array(errors);
}

}  // namespace

void bind_solving(py::module_& module) {
  py::class_<Result>(module, "Result")
      .def_property_readonly("solved", from_verdict(&Verdict::solved))
      .def_property_readonly(
          "status", [](const Result& self) { return to_string(self.plain().verdict.status); })
      .def_property_readonly("reason", from_verdict(&Verdict::reason))
      .def_property_readonly("advice", from_verdict(&Verdict::advice))
      .def_property_readonly("estimated_error", from_verdict(&Verdict::estimated_error))
      .def_property_readonly("solution", from_result(&SolveResult::solution))
      .def_property_readonly(
          "others", [](const Result& self) { return self.with_answers(self.plain().others); })
      .def_property_readonly(
          "modes", [](const Result& self) { return self.with_answers(self.plain().modes); })
      .def_property_readonly(
          "eigenvalues", [](const Result& self) { return to_array(self.plain().eigenvalues()); })
      .def_property_readonly("numbers", from_numbers(&NamedNumber::value))
      .def_property_readonly("number_errors", from_numbers(&NamedNumber::error))
      .def_property_readonly("standard_errors", from_numbers(&NamedNumber::standard_error))
      .def_readonly("varied", &Result::varied)
      .def_property_readonly("max_error", from_scores(&SolveResult::max_error))
      .def_property_readonly("l2_error", from_scores(&SolveResult::l2_error))
      .def_property_readonly("discrepancy", from_scores(&SolveResult::discrepancy))
      .def_property_readonly("loss", from_scores(&SolveResult::loss))
      .def_property_readonly("evaluations", from_result(&SolveResult::evaluations))
      .def_property_readonly("seconds", from_result(&SolveResult::seconds))
      .def("errors", errors_at, "The estimated absolute error at each x.", py::arg("x"),
           py::arg("derivative") = py::none(), py::arg("unknown") = py::none(), py::kw_only(),
           py::arg("t") = py::none())
      .def("__repr__", [](const Result& result) {
        const SolveResult& self = result.plain();
        return fmt::format("<emden.Result of {} on {}, {}: {}>", self.solver, self.problem,
                           self.verdict.solved ? "solved" : "NOT solved", self.verdict.reason);
      });

  const SolveOptions usual;
  module.def("solve", solve_problem, "Solves a problem. Check the result's `solved`.",
             py::arg("problem"), py::arg("solver") = usual.solver, py::kw_only(),
             py::arg("seed") = usual.seed, py::arg("tolerance") = usual.tolerance,
             py::arg("neurons") = py::none(), py::arg("activation") = py::none(),
             py::arg("points") = py::none(), py::arg("budget") = py::none(),
             py::arg("effort") = usual.effort, py::arg("solutions") = usual.lists_solutions,
             py::arg("times") = py::none(), py::arg("modes") = py::none());
  module.def("tabulate", tabulate_problem,
             "Solves for each combination of some parameters' values, along one branch.",
             py::arg("problem"), py::arg("values"), py::arg("solver") = usual.solver, py::kw_only(),
             py::arg("seed") = usual.seed, py::arg("tolerance") = usual.tolerance,
             py::arg("effort") = usual.effort, py::arg("modes") = py::none());
  bind_branches(module);
}

}  // namespace emden
