#include "app/python/bindings.hpp"
#include "core/error.hpp"

namespace emden {

Array as_array(py::handle values) {
  // NumPy's general conversion would take longer than a loss does.
  if (Array::check_(values)) return py::reinterpret_borrow<Array>(values);
  if (values.is_none()) throw py::type_error("expected real numbers, not None");
  return py::reinterpret_borrow<py::object>(values);
}

Array to_array(std::span<const double> values) { return Array(std::ssize(values), values.data()); }

}  // namespace emden

PYBIND11_MODULE(_core, module) {
  module.attr("__version__") = EMDEN_VERSION;
  pybind11::register_exception<emden::InputError>(module, "InputError", PyExc_ValueError);
  emden::bind_problems(module);
  emden::bind_solving(module);
  emden::bind_objectives(module);
  emden::bind_studies(module);
}
