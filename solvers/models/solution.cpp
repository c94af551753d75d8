#include "solvers/models/solution.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "solvers/models/neurons.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {
namespace {

template <class Function, class Use>
void each_weight(Function& function, Use use) {
  for (auto& pieces : function.pieces) {
    for (auto& piece : pieces) {
      for (auto& weight : piece.series) use(weight);
      for (auto& weight : piece.neurons) use(weight);
    }
  }
}

}  // namespace

Solution::Solution() : Solution(Piecewise{}) {}

Solution::Solution(Piecewise function)
    : function_(std::make_shared<const Piecewise>(std::move(function))) {}

Domain Solution::domain() const { return {{function_->axis()}}; }

const std::vector<std::string>& Solution::unknowns() const { return function_->unknowns; }

std::vector<double> Solution::evaluate(int unknown, std::span<const double> x, int order) const {
  return function_->evaluate(unknown, x, order);
}

std::vector<double> Solution::mesh() const { return mesh_of(*function_); }

std::unique_ptr<TrialFunction> Solution::trial_function() const {
  return std::make_unique<PiecewiseTrial>(*function_);
}

const std::string& Solution::activation() const { return function_->activation; }

std::size_t Solution::neuron_count() const {
  std::size_t count = 0;
  for (const std::vector<Piece>& pieces : function_->pieces)
    for (const Piece& piece : pieces) count += Neurons(std::span(piece.neurons)).count;
  return count;
}

bool Solution::in_papers_form() const {
  return std::ranges::all_of(function_->pieces, [](const std::vector<Piece>& pieces) {
    return pieces.size() == 1 && pieces[0].series.empty() && pieces[0].centre == 0 &&
           pieces[0].half == 1;
  });
}

std::vector<double> Solution::weights() const {
  std::vector<double> all;
  each_weight(*function_, [&](double weight) { all.push_back(weight); });
  return all;
}

Solution Solution::with_weights(std::span<const double> weights) const {
  if (weights.size() != this->weights().size())
    throw std::invalid_argument("the weights do not fit the solution");
  Piecewise function = *function_;
  each_weight(function, [next = weights.begin()](double& weight) mutable { weight = *next++; });
  return Solution(std::move(function));
}

nlohmann::json Solution::to_json() const { return piecewise_to_json(*function_); }

Solution Solution::from_json(const nlohmann::json& json) {
  return Solution(piecewise_from_json(json));
}

}  // namespace emden
