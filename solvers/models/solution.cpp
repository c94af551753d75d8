#include "solvers/models/solution.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "solvers/models/constrained_model.hpp"
#include "solvers/models/deep_network.hpp"
#include "solvers/models/piecewise.hpp"
#include "solvers/models/slab_series.hpp"
#include "solvers/models/trained_constants.hpp"

namespace emden {

Solution::Solution() : Solution(Piecewise{}) {}

Solution::Solution(Piecewise function) : form_(as_form(std::move(function))) {}

Domain Solution::domain() const { return form_->domain(); }

const std::vector<std::string>& Solution::unknowns() const { return form_->unknowns(); }

std::vector<double> Solution::evaluate(int unknown, std::span<const double> x, int order) const {
  return form_->along(unknown, x, order);
}

std::vector<double> Solution::evaluate(int unknown, std::span<const double> x,
                                       std::span<const double> t) const {
  if (x.size() != t.size() || unknown < 0 || unknown >= std::ssize(unknowns()))
    throw InputError("give one of the unknowns, and as many times as places");
  const Domain own = domain();
  for (std::size_t k = 0; k < 2 && own.axes.size() == 2; ++k) {
    const Axis& axis = own.axes[k];
    for (const double point : k == 0 ? x : t)
      if (!axis.contains(point))
        throw InputError(fmt::format("{} = {} is outside the domain [{}, {}]", axis.variable, point,
                                     axis.left, axis.right));
  }
  return form_->at(unknown, x, t);
}

std::vector<double> Solution::mesh() const { return form_->mesh(); }

std::vector<double> Solution::joints(double t) const { return form_->joints(t); }

std::unique_ptr<TrialFunction> Solution::trial_function() const { return form_->trial_function(); }

Solution Solution::part(std::size_t unknowns, const AxisMap& map) const {
  return Solution(form_->part(unknowns, map));
}

std::string Solution::description() const { return form_->description(); }

const std::string& Solution::activation() const { return form_->activation(); }

std::size_t Solution::neuron_count() const { return form_->neuron_count(); }

bool Solution::in_papers_form() const { return form_->in_papers_form(); }

std::vector<double> Solution::weights() const { return form_->weights(); }

Solution Solution::with_weights(std::span<const double> weights) const {
  if (weights.size() != this->weights().size())
    throw std::invalid_argument("the weights do not fit the solution");
  return Solution(form_->with_weights(weights));
}

nlohmann::json Solution::to_json() const { return form_->to_json(); }

Solution Solution::from_json(const nlohmann::json& json) try {
  if (json.at("format") == later_solution_format) {
    if (json.at("form") == "layers") return deep_solution_from_json(json);
    if (json.at("form") == "with-constants") return solution_with_constants_from_json(json);
    if (json.at("form") == "constrained") return constrained_solution_from_json(json);
  }
  if (holds_slabs(json)) return Solution(as_form(slab_series_from_json(json)));
  return Solution(piecewise_from_json(json));
} catch (const nlohmann::json::exception& fault) {
  throw InputError(fmt::format("the saved solution is damaged: {}", fault.what()));
}

}  // namespace emden
