#include "solvers/models/solution_form.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "problems/system/collocation.hpp"

namespace emden {

std::vector<double> SolutionForm::along(int /*unknown*/, std::span<const double> /*x*/,
                                        int /*order*/) const {
  throw InputError("this solution is a function of two variables", "Give the times too.");
}

std::vector<double> SolutionForm::at(int /*unknown*/, std::span<const double> /*x*/,
                                     std::span<const double> /*t*/) const {
  throw InputError("this solution is a function of one variable", "Leave out the times.");
}

std::vector<double> SolutionForm::mesh() const {
  const Axis axis = domain().axes.back();
  return {axis.left, axis.right};
}

std::vector<double> SolutionForm::joints(double /*t*/) const {
  const Axis axis = domain().axes.front();
  return {axis.left, axis.right};
}

std::unique_ptr<TrialFunction> SolutionForm::trial_function() const {
  throw std::logic_error("this form cannot be collocated");
}

std::shared_ptr<const SolutionForm> SolutionForm::part(std::size_t /*unknowns*/,
                                                       const AxisMap& /*map*/) const {
  throw std::logic_error("this form has no constants, and cannot be mapped");
}

const std::string& SolutionForm::activation() const {
  static const std::string none;
  return none;
}

std::vector<double> saved_numbers(const nlohmann::json& list) {
  std::vector<double> values;
  for (const nlohmann::json& item : list.get_ref<const nlohmann::json::array_t&>())
    values.push_back(item.is_null() ? std::nan("") : item.get<double>());
  return values;
}

void require_saved(bool holds, std::string_view fault) {
  if (!holds) throw InputError(fmt::format("the saved solution is damaged: {}", fault));
}

}  // namespace emden
