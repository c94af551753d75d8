#include <fmt/format.h>

#include <algorithm>

#include "app/python/bindings.hpp"
#include "problems/files/registry.hpp"
#include "solvers/models/solution.hpp"

namespace emden {
namespace {

ParameterValues as_text(const std::optional<py::dict>& parameters) {
  ParameterValues values;
  for (const auto& [name, value] : parameters.value_or(py::dict())) {
    values[py::str(name)] = py::str(value);
  }
  return values;
}

py::dict dict_of(const std::vector<std::pair<std::string, double>>& values) {
  py::dict named;
  for (const auto& [name, value] : values) named[py::str(name)] = value;
  return named;
}

Problem load(const std::filesystem::path& name, const std::optional<py::dict>& parameters) {
  return load_problem(name, as_text(parameters));
}

py::object evaluate(const Solution& solution, py::handle x, const py::object& second,
                    const std::optional<std::string>& unknown, const py::object& t) {
  const Query query(solution, x, second, unknown, t);
  return query.shaped(query.values(solution));
}

}  // namespace

Query::Query(const Solution& solution, py::handle places, const py::object& second,
             const std::optional<std::string>& name, const py::object& times)
    : x(as_array(places)) {
  const std::vector<std::string>& names = solution.unknowns();
  if (!name && names.size() > 1)
    throw py::value_error("this solution has several unknowns: name one with unknown=");
  unknown = name ? static_cast<int>(std::ranges::find(names, *name) - names.begin()) : 0;
  if (name && unknown == std::ssize(names))
    throw InputError(fmt::format("there is no unknown '{}'", *name), suggest(*name, names));
  if (solution.domain().axes.size() == 1) {
    if (!times.is_none()) throw py::type_error("this solution is a function of one variable");
    derivative =
        second.is_none() ? 0 : py::module_::import("operator").attr("index")(second).cast<int>();
    return;
  }
  if (times.is_none() == second.is_none())
    throw py::type_error("this solution is a function of x and t, and takes just those");
  const py::sequence both = py::module_::import("numpy").attr("broadcast_arrays")(
      x, as_array(times.is_none() ? second : times));
  x = as_array(both[0]);
  t = as_array(both[1]);
}

std::vector<double> Query::values(const Solution& solution) const {
  const std::span<const double> places(x.data(), x.size());
  const std::span<const double> times(t ? t->data() : nullptr, t ? places.size() : 0);
  const py::gil_scoped_release release;
  return t ? solution.evaluate(unknown, places, times)
           : solution.evaluate(unknown, places, derivative);
}

py::object Query::shaped(std::span<const double> values) const {
  if (x.ndim() == 0) return py::float_(values[0]);
  return to_array(values).attr("reshape")(x.attr("shape"));
}

Problem as_problem(py::handle given) {
  if (py::isinstance<Problem>(given)) return given.cast<Problem>();
  return py::type::of<Problem>()(given).cast<Problem>();
}

void bind_problems(py::module_& module) {
  py::class_<Problem>(module, "Problem")
      .def(py::init(&load), py::arg("name_or_path"), py::arg("parameters") = py::none())
      .def_static(
          "parse",
          [](const std::string& text, const std::optional<py::dict>& parameters) {
            return parse_problem(text, "problem", as_text(parameters));
          },
          py::arg("text"), py::arg("parameters") = py::none())
      .def_readonly("name", &Problem::name)
      .def_readonly("title", &Problem::title)
      .def_readonly("unknowns", &Problem::unknowns)
      .def_readonly("equations", &Problem::equations)
      .def_readonly("conditions", &Problem::conditions)
      .def_property_readonly("parameters",
                             [](const Problem& self) { return dict_of(self.parameters); })
      .def_property_readonly("free", [](const Problem& self) { return dict_of(self.free); })
      .def_property_readonly("domain",
                             [](const Problem& self) {
                               return std::pair{self.left, self.right};
                             })
      .def_property_readonly(
          "time",
          [](const Problem& self) {
            return self.time ? std::optional(std::pair{self.time->left, self.time->right})
                             : std::nullopt;
          })
      .def("__repr__", [](const Problem& self) { return "<emden.Problem " + self.name + ">"; })
      .def(py::pickle(
          [](const Problem& self) { return py::make_tuple(self.text, self.name, self.replaced); },
          [](const py::tuple& state) {
            return parse_problem(state[0].cast<std::string>(),
                                 state[1].cast<std::string>() + ".yaml",
                                 as_text(state[2].cast<py::dict>()));
          }));
  module.def("problem_names", problem_names);
  module.def("suites", [] {
    std::map<std::string, std::vector<std::string>> problems;
    for (const Suite& suite : suites()) problems[suite.name] = suite.problems;
    return problems;
  });

  py::class_<Solution>(module, "Solution")
      .def("__call__", evaluate, py::arg("x"), py::arg("derivative") = py::none(),
           py::arg("unknown") = py::none(), py::kw_only(), py::arg("t") = py::none())
      .def_property_readonly("unknowns", &Solution::unknowns)
      .def_property_readonly("domain",
                             [](const Solution& self) {
                               const Axis axis = self.domain().axes[0];
                               return std::pair{axis.left, axis.right};
                             })
      .def_property_readonly("activation", &Solution::activation)
      .def_property_readonly("weights",
                             [](const Solution& self) { return to_array(self.weights()); });
}

}  // namespace emden
