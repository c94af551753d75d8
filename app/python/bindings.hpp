#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <span>
#include <string>

#include "problems/files/problem.hpp"
#include "solvers/optimizers/stage.hpp"

namespace emden {

namespace py = pybind11;

using Array = py::array_t<double, py::array::c_style>;

/// Any sequence of real numbers as a contiguous array, without a copy if it is one already.
[[nodiscard]] Array as_array(py::handle values);
[[nodiscard]] Array to_array(std::span<const double> values);
/// A problem, or its name or path.
[[nodiscard]] Problem as_problem(py::handle given);

void bind_problems(py::module_& module);
void bind_solving(py::module_& module);
void bind_objectives(py::module_& module);
void bind_studies(py::module_& module);

/// Makes a stage of `function(objective, seed)`, which must outlive it.
[[nodiscard]] Stage python_stage(std::string name, std::string summary, py::handle function);

/// Throws if Ctrl-C was pressed, and then interrupts the Python stages under way too.
/// Call it without the GIL.
void check_for_interrupt();

}  // namespace emden
